import { addressOf } from '../browser/naming.ts';
import type { Box, PaintedCell, Scene } from '../browser/scene.ts';
import { lowContrast, textsNeedingPixels } from '../checks/low-contrast.ts';
import { mayBeLessLegible } from '../compare/legibility.ts';
import { isIdentical } from '../compare/look.ts';
import { counterpart } from '../compare/match.ts';
import type { Looks } from '../compare/visual.ts';
import { readPaint } from '../probe/paint.ts';
import { lookQuestion, paintQuestion, sceneQuestion } from '../probe/questions.ts';
import type { Stage } from '../probe/stage.ts';
import type { Settings } from './settings.ts';
import { findTwins, type Sighting, sight } from './sightings.ts';

/** What was seen at one width. */
export interface Stop {
  width: number;
  head: Scene;
  /** Absent where the head had nothing that needed comparing. */
  base?: Scene;
  sightings: Sighting[];
  looks?: Looks;
}

interface ObserveOptions {
  /** Take and compare screenshots; without a base, read all text colours that need pixels. */
  atViewport?: boolean;
  withBase?: boolean;
  /** The page will look much the same at a viewport that comes next. */
  beforeViewport?: boolean;
  /** Tracks whose text colours are to be read from pixels again. */
  repaint?: Set<string>;
}

type PaintCache = Map<string, PaintedCell[]>;

function paintKeys(scene: Scene): Map<Box, string> {
  const texts = [...textsNeedingPixels(scene)];
  return new Map(
    texts.map(([box, signature]) => [box, addressOf(scene.elements, box.index) + signature]),
  );
}

/** Reads some texts from pixels, and gives the others their last reading. */
async function paint(
  readAll: (boxes: Box[]) => Promise<Map<number, PaintedCell[]> | undefined>,
  scene: Scene,
  wanted: (Box | undefined)[],
  cache: PaintCache,
): Promise<void> {
  const keys = paintKeys(scene);
  const boxes = wanted.filter((box): box is Box => !!box && keys.has(box));
  const read = boxes.length > 0 ? await readAll(boxes) : undefined;
  for (const [box, key] of keys) {
    const cells = read?.get(box.index) ?? cache.get(key);
    if (!cells) continue;
    cache.set(key, cells);
    scene.painted.set(box.index, cells);
  }
}

export async function takeLooks(
  stage: Stage,
  head: Scene,
  base: Scene,
  masks: string[],
): Promise<Looks> {
  const taken = await stage.askBoth(lookQuestion(head, masks), lookQuestion(base, masks));
  const looks = taken as Looks;
  if (!isIdentical(looks.base, looks.head)) {
    const styles = await stage.askBoth({
      name: 'appearance',
      ask: (tab) => tab.call('appearance'),
    });
    looks.head.appearance = styles.head;
    looks.base.appearance = styles.base;
  }
  return looks;
}

/** Observes a page at width after width, and does on the base only what the head makes necessary. */
export class Observer {
  private readonly seenTexts = new Set<string>();
  private readonly headPaint: PaintCache = new Map();
  private readonly basePaint: PaintCache = new Map();
  private readonly lastSighting = new Map<string, Sighting>();
  private readonly readsPixels: boolean;

  constructor(
    readonly stage: Stage,
    private readonly settings: Settings,
    /** Narrows the texts whose colours are read from pixels. */
    private readonly mayRead: (box: Box) => boolean = () => true,
  ) {
    this.readsPixels = settings.checks.includes(lowContrast);
  }

  async observe(options: ObserveOptions = {}): Promise<Stop> {
    const { stage, settings } = this;
    const thorough = options.atViewport || options.repaint !== undefined;
    const scenes =
      options.withBase || options.atViewport
        ? await stage.askBoth(sceneQuestion(thorough))
        : { head: await stage.head.tab.scene(thorough) };
    const { head } = scenes;
    const texts = this.readsPixels ? paintKeys(head) : new Map<Box, string>();
    const hasNewText = [...texts.values()].some((key) => !this.seenTexts.has(key));
    let base = scenes.base ?? (hasNewText ? await stage.baseScene(thorough) : undefined);

    const looks =
      options.atViewport && base
        ? await takeLooks(stage, head, base, settings.config.mask)
        : undefined;
    const stop: Stop = { width: head.width, head, base, sightings: [], looks };
    const wanted = await this.textsToRead(texts, stop, options);
    if (this.readsPixels) await this.paintHead(head, wanted);
    stop.sightings = sight(head, settings.checks, settings);

    const unsettled = stop.sightings.filter((sighting) => base || !this.carryOver(sighting));
    if (unsettled.length > 0) base ??= await stage.baseScene();
    if (base && unsettled.length > 0) await this.compare(unsettled, wanted, head, base);
    for (const sighting of stop.sightings) this.lastSighting.set(sighting.track, sighting);
    return { ...stop, base };
  }

  /** The head alone, for finding where a defect begins and ends. */
  async glance(): Promise<Sighting[]> {
    const head = await this.stage.head.tab.scene();
    if (this.readsPixels) await this.paintHead(head, []);
    return sight(head, this.settings.checks, this.settings);
  }

  private paintHead(head: Scene, wanted: Box[]): Promise<void> {
    return paint((boxes) => readPaint(this.stage.head.tab, boxes), head, wanted, this.headPaint);
  }

  private async compare(
    sightings: Sighting[],
    read: Box[],
    head: Scene,
    base: Scene,
  ): Promise<void> {
    const checks = [...new Set(sightings.map(({ check }) => check))];
    if (checks.includes(lowContrast)) {
      const reread = new Set<Box | undefined>(read);
      const judged = sightings.filter(
        ({ check, track, candidate }) =>
          check === lowContrast && (reread.has(candidate.box) || !this.lastSighting.has(track)),
      );
      const texts = judged.flatMap(({ candidate }) => candidate.box ?? []);
      const twins = texts.map((box) => counterpart(box, base, head));
      await paint((boxes) => this.stage.askBase(paintQuestion(boxes)), base, twins, this.basePaint);
    }
    findTwins(sightings, sight(base, checks, this.settings), base);
  }

  private carryOver(sighting: Sighting): boolean {
    const last = this.lastSighting.get(sighting.track);
    if (!sighting.check.steady || last?.candidate.amount !== sighting.candidate.amount)
      return false;
    sighting.before = last.before;
    sighting.isCopy = last.isCopy;
    return true;
  }

  /** Pixels are dear, so with a base they are read only where the two sides differ. */
  private async textsToRead(
    texts: Map<Box, string>,
    stop: Stop,
    options: ObserveOptions,
  ): Promise<Box[]> {
    const { head, base, looks } = stop;
    // A viewport follows, whose screenshots tell which texts need reading.
    if (options.beforeViewport && base) return [];
    const differing = looks && !isIdentical(looks.base, looks.head) ? looks : undefined;
    const signatures = textsNeedingPixels(head);
    const oldSignatures = base && texts.size > 0 ? textsNeedingPixels(base) : undefined;

    const isWanted = async (box: Box, key: string): Promise<boolean> => {
      if (options.repaint?.has(`${lowContrast.id} ${addressOf(head.elements, box.index)}`))
        return true;
      const isNew = !this.seenTexts.has(key);
      if (!this.stage.base) return isNew || options.atViewport === true;
      if (!base || !(isNew || differing)) return false;
      const twin = counterpart(box, base, head);
      if (!twin || !oldSignatures?.has(twin)) return true;
      if (looks) return differing !== undefined && mayBeLessLegible(differing, twin, box);
      return oldSignatures.get(twin) !== signatures.get(box);
    };

    const wanted: Box[] = [];
    for (const [box, key] of texts) {
      if (this.mayRead(box) && (await isWanted(box, key))) wanted.push(box);
      this.seenTexts.add(key);
    }
    return wanted;
  }
}
