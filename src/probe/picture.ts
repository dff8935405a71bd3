import type { Rect } from '../browser/facts.ts';
import type { StackFrame } from '../browser/log.ts';
import { bottom, clamp, enclose, excess, grow, move, right, roundOut } from '../browser/rect.ts';
import { type Box, lineage, type Scene } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import type { Candidate } from '../checks/check.ts';
import { counterpart } from '../compare/match.ts';
import { type Annotation, CODE_COLUMNS, type Excerpt, type Panel } from '../images/annotation.ts';
import { type Bitmap, crop, paste } from '../images/bitmap.ts';
import { maskSecrets } from '../review/secrets.ts';
import { experiment, shoot } from './camera.ts';
import type { Stage } from './stage.ts';

const MINIFIED_LINE = 300;
const CONTEXT_PX = 56;
const MIN_SIZE = { width: 375, height: 220 };
const MAX_SIZE = { width: 760, height: 480 };
/** Of what lies past the screen's edge, as a share of the screen. */
const MAX_BEYOND = 0.75;

/** The part of the page to show around an area: on screen sideways, and large enough to place it. */
export function frameAround(area: Rect, scene: Scene): Rect {
  const { port } = scene.viewport;
  const wanted = grow(area, CONTEXT_PX);
  // Something that runs off the page starts far from where it ends, and both ends matter.
  const most = excess(area, port).x > 0 ? port.width : MAX_SIZE.width;
  const width = Math.min(clamp(wanted.width, MIN_SIZE.width, most), port.width);
  const height = Math.min(clamp(wanted.height, MIN_SIZE.height, MAX_SIZE.height), port.height);
  const start = (from: number, size: number, room: number): number =>
    size > room ? from : from + (size - room) / 2;
  const x = right(area) > right(port) ? right(port) : start(wanted.x, wanted.width, width);
  return {
    x: Math.round(clamp(x, port.x, right(port) - width)),
    y: Math.round(Math.max(0, start(wanted.y, wanted.height, height))),
    width: Math.round(width),
    height: Math.round(height),
  };
}

/** A frame of the page with `focus` scrolled into it, kept within what was on screen. */
export async function photograph(
  tab: Tab,
  box: Box | undefined,
  focus: Rect,
  frame: Rect,
): Promise<Bitmap> {
  return experiment(tab, async () => {
    const request = { element: box?.index ?? 0, area: box?.scroller ? focus : frame, centre: true };
    const screen = await shoot(tab, request);
    const x = Math.max(screen.x, Math.min(frame.x + screen.x, right(screen) - frame.width));
    const y = Math.max(screen.y, Math.min(frame.y, bottom(screen) - frame.height));
    return crop(screen, { ...frame, x, y });
  });
}

/** Widens a picture by what a box has past the screen's edge. */
async function withBeyond(
  tab: Tab,
  box: Box,
  area: Rect,
  seen: Bitmap,
  port: Rect,
): Promise<Bitmap> {
  const width = Math.round(Math.min(excess(area, port).x + 12, port.width * MAX_BEYOND));
  const x = right(area) > right(port) ? right(port) : port.x - width;
  const strip = { x, y: seen.y, width, height: seen.height };
  const request = { element: box.index, area: strip, force: true, bare: true, inside: true };
  const beyond = await experiment(tab, () => shoot(tab, request));
  const whole = crop(seen, roundOut(enclose([seen, strip])));
  paste(whole, beyond, strip);
  return whole;
}

/** For a script's error: the first thing that the base draws and the head does not. */
function findMissing(head: Scene, base: Scene): Box | undefined {
  return head.boxes.find((box) => {
    const before = box.shown ? counterpart(box, base, head) : undefined;
    if (!before) return false;
    if (box.element.tag === 'canvas')
      return !box.element.attributes.style && !!before.element.attributes.style;
    const isEmpty = ({ children, lines }: Box): boolean =>
      children.length === 0 && lines.length === 0;
    return isEmpty(box) && !isEmpty(before);
  });
}

/** The lines around the one that raised an error. A minified line is cut around its column. */
async function excerpt(tab: Tab, { url, line, column }: StackFrame): Promise<Excerpt | undefined> {
  const all = (await maskSecrets(url, await tab.source(url))).split(/\r?\n/);
  const marked = all[line - 1];
  if (!marked?.trim()) return undefined;
  const first = marked.length > MINIFIED_LINE ? line : Math.max(1, line - 1);
  const lines = all.slice(first - 1, marked.length > MINIFIED_LINE ? line : line + 1);
  const indent = Math.min(...lines.filter((text) => text.trim()).map((text) => text.search(/\S/)));
  const start = column > indent + CODE_COLUMNS - 8 ? column - CODE_COLUMNS / 2 : indent;
  return {
    label: `${new URL(url).pathname.slice(1)}, line ${line}`,
    lines: lines.map((text) => text.slice(start, start + CODE_COLUMNS)),
    marked: line - first,
  };
}

export async function pictureDefect(
  stage: Stage,
  candidate: Candidate,
  head: Scene,
  base: Scene | undefined,
): Promise<Annotation> {
  const { port } = head.viewport;
  const areas = candidate.marks.flatMap(({ area }) => area ?? []);
  const missing = areas.length === 0 && base ? findMissing(head, base) : undefined;
  const subject = candidate.subject ?? candidate.box ?? missing;
  const was = missing && base && counterpart(missing, base, head)?.rect;
  if (missing && was) areas.push({ ...was, x: missing.rect.x, y: missing.rect.y });
  const code = candidate.frame && (await excerpt(stage.head.tab, candidate.frame));
  const focus = areas.length > 0 ? enclose(areas) : { ...port, height: MIN_SIZE.height };
  const frame = frameAround(focus, head);

  let bitmap = await photograph(stage.head.tab, subject, focus, frame);
  const runsOff =
    subject && bitmap.x >= port.x && right(bitmap) <= right(port) && excess(focus, port).x >= 2;
  if (runsOff) bitmap = await withBeyond(stage.head.tab, subject, focus, bitmap, port);
  const after: Panel = {
    label: `${base ? 'After' : 'Page'}, at ${head.width} px`,
    bitmap,
    boxes: areas.length > 0 || code ? areas : [bitmap],
    screen: runsOff ? port : undefined,
  };

  const anchor = base && [...lineage(subject)].find((box) => counterpart(box, base, head));
  const twin = base && anchor && counterpart(anchor, base, head);
  const shift = anchor && twin ? Math.round(twin.rect.y - anchor.rect.y) : 0;
  const before = await stage.onBase(({ tab }) => {
    const moved = move(frame, 0, Math.max(shift, -frame.y));
    return photograph(tab, twin, twin?.scroller ? twin.rect : move(focus, 0, shift), moved);
  });
  return {
    title: candidate.message,
    panels: before
      ? [{ label: 'Before', bitmap: before, boxes: [], isBefore: true }, after]
      : [after],
    code,
    notes: candidate.marks.map(({ note }) => note),
  };
}
