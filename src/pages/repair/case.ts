// Gathers what proposers and writers may know of a defect.

import { posix } from 'node:path';
import type { Collected } from '../../probe/blame/collect.ts';
import type { Difference } from '../../probe/blame/difference.ts';
import { type LoadedFile, namesOf, readLoaded } from '../../probe/blame/files.ts';
import { MAX_LINE_LENGTH } from '../../probe/blame/lines.ts';
import { BUILD_FOLDER, type Sources, sharedEnding } from '../../probe/blame/sources.ts';
import { mediaEdges } from '../../probe/breakpoints.ts';
import type { Stage } from '../../probe/stage.ts';
import type { Defect } from '../defect.ts';
import type { Settings } from '../settings.ts';
import type { Experiment } from '../trial.ts';
import type { Case, PageFile, StyleChange } from './remedy.ts';

const LIBRARY = /(^|\/)(vendors?|libs?|third[-_]party|bower_components)\/|\.min\.css$/;
const MAX_NAMESAKES = 5;

/** What blame has learnt. */
export interface Inquest {
  defect: Defect;
  stage: Stage;
  settings: Settings;
  sources: Sources;
  experiment: Experiment;
  collected: Collected;
  culprit?: Difference;
}

/** An unchanged file that a person wrote, and that has this very text. */
async function findWritten(
  names: string[],
  text: string,
  sources: Sources,
): Promise<string | undefined> {
  if (text.split('\n').some((line) => line.length > 5 * MAX_LINE_LENGTH)) return undefined;
  if (text.includes('# sourceMappingURL=')) return undefined;
  const likeness = (path: string): number =>
    Math.max(...names.map((name) => sharedEnding(path, name)));
  const namesakes = sources.paths
    .filter((path) => likeness(path) > 0 && !BUILD_FOLDER.test(path) && !LIBRARY.test(path))
    .sort((a, b) => likeness(b) - likeness(a));
  const isCompiled = (path: string): boolean =>
    path.endsWith('.css') &&
    sources.paths.some(
      (other) =>
        /\.(s[ac]ss|less|styl)$/.test(other) && posix.parse(other).name === posix.parse(path).name,
    );
  for (const path of namesakes.slice(0, MAX_NAMESAKES)) {
    if (!isCompiled(path) && (await sources.read(path)) === text) return path;
  }
  return undefined;
}

async function editableFiles(
  { stage, sources }: Inquest,
  differing: LoadedFile[],
): Promise<PageFile[]> {
  const files: PageFile[] = [];
  for (const file of await readLoaded(stage.head.tab, [])) {
    const { url, text, type } = file;
    if (type !== 'Document' && type !== 'Stylesheet') continue;
    const changed = differing.find((other) => other.url === url);
    if (changed?.isBuilt) continue;
    const path = changed?.source?.path ?? (await findWritten(namesOf(file), text, sources));
    if (path) files.push({ url, path, text, type });
  }
  return files;
}

/** Loads the page anew, as the change left it. */
export async function openCase(inquest: Inquest): Promise<Case | undefined> {
  const { defect, stage, settings, sources, experiment, collected, culprit } = inquest;
  const { tab } = stage.head;
  const { sighting, control } = experiment;
  await tab.substitute(new Map());
  const surveys = await stage.load(control.width);
  // The page numbers its elements when it is measured, and must do so as it did before.
  const { elements } = await tab.scene();
  const isAsBefore = control.head.boxes.every(
    ({ index, element }) => elements[index]?.tag === element.tag,
  );
  if (!isAsBefore) return undefined;

  const styles = [...collected.styles].sort(
    ([a], [b]) => Number(b === culprit) - Number(a === culprit) || b.rank - a.rank,
  );
  const matches = await tab.call(
    'matching',
    styles.map(([, { selector }]) => selector),
  );
  const changes = styles.map(
    ([difference, style], order): StyleChange => ({
      ...style,
      location: difference.location,
      boxes: (matches[order] ?? []).flatMap((index) => control.head.boxOf.get(index) ?? []),
      isBlamed: difference === culprit,
    }),
  );
  // The change's own queries may be the mistake.
  const edges = (surveys.base ?? surveys.head).mediaQueries.flatMap(mediaEdges);
  return {
    defect,
    sighting,
    head: control.head,
    base: control.base,
    tab,
    culprit,
    changes,
    files: await editableFiles(inquest, collected.files),
    sources,
    breakpoints: [...new Set(edges)].sort((a, b) => a - b),
    range: settings.range,
  };
}
