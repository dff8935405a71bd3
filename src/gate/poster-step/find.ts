// Which files of a change are posters. Every run asks, so this loads no poster code.

import type { Change, Side } from '../../change/change.ts';
import { readJsonText } from '../../config/json.ts';
import { isOwnPoster, isVendored, matchGlobs } from '../../config/paths.ts';
import type { Config } from '../../config/schema.ts';
import { decodeText } from '../../config/text.ts';

const ACTION = 'render_poster';
const STARTS_AS_SPEC = new RegExp(`^\\s*(//.*\\n\\s*)*\\{\\s*"action"\\s*:\\s*"${ACTION}"`);
const ELEMENT_TYPE = /^(title|subtitle|text|price|badge|divider|image|qr)$/;
const POSTER_FILE = /\.(json|ya?ml|html?|svg)$/i;
const IN_POSTERS_FOLDER = /(^|\/)posters\/.*\.json$/;

export const isSpec = (path: string): boolean => !isOwnPoster(path);

/** The project's own styles, palettes and templates. */
export const isLooksFile = (path: string): boolean => path.startsWith('.lookgate/posters/');

export interface PosterFile {
  path: string;
  /** Where the base has it. Absent for a new poster. */
  basePath?: string;
}

export function listedPosters(config: Config | undefined, paths: string[]): string[] {
  if (!config?.posters) return [];
  const isListed = matchGlobs(config.posters);
  return paths.filter((path) => POSTER_FILE.test(path) && isListed(path) && !isLooksFile(path));
}

interface MaybeSpec {
  action?: unknown;
  canvas?: unknown;
  elements?: unknown;
}

function isSurelySpec(path: string, content: Buffer): boolean {
  const text = decodeText(content);
  const { data, mistake } = readJsonText(text);
  // A new spec with a slip in its syntax still says what it is, in its first key.
  if (mistake) return STARTS_AS_SPEC.test(text);
  const { action, canvas, elements }: MaybeSpec = data ?? {};
  if (action !== undefined) return action === ACTION;
  if (!IN_POSTERS_FOLDER.test(path) || typeof canvas !== 'object') return false;
  return (
    Array.isArray(elements) &&
    elements.some(
      (element) =>
        ELEMENT_TYPE.test(String(element?.type)) &&
        typeof (element.content ?? element.source) === 'string',
    )
  );
}

async function postersOn(side: Side, change: Change, config: Config): Promise<string[]> {
  const paths = await change.listFiles(side);
  if (config.posters) return listedPosters(config, paths);
  if (!paths.some((path) => path.endsWith('.json'))) return [];
  const candidates = [
    ...(await change.findFiles(side, ACTION, '*.json')),
    ...paths.filter((path) => IN_POSTERS_FOLDER.test(path)),
  ].filter((path) => !isVendored(path) && !isLooksFile(path));
  const contents = [...(await change.readFiles(side, candidates))];
  return contents.filter(([path, content]) => isSurelySpec(path, content)).map(([path]) => path);
}

/** Under a target branch's config, the posters that the change's own config adds count at once. */
export async function findPosters(
  change: Change,
  config: Config,
  headConfig?: Config,
): Promise<{ posters: PosterFile[]; removed: string[] }> {
  const [onBase, onHead, basePaths] = await Promise.all([
    postersOn('base', change, config),
    postersOn('head', change, config),
    change.listFiles('base').then((paths) => new Set(paths)),
  ]);
  const changed = new Map(change.files.map((file) => [file.oldPath ?? file.path, file]));
  const removed = onBase.filter((path) => changed.get(path)?.status === 'deleted');
  // A poster stays one, so that neither a mistake in it nor a move takes it out of the gate.
  const kept = onBase
    .filter((path) => !removed.includes(path))
    .map((path) => changed.get(path)?.path ?? path)
    .filter((path) => POSTER_FILE.test(path));
  const oldPaths = new Map(change.files.map(({ path, oldPath }) => [path, oldPath]));
  const added = listedPosters(headConfig, await change.listFiles('head'));
  const posters = [...new Set([...onHead, ...kept, ...added])].sort().map((path) => {
    const basePath = oldPaths.get(path) ?? path;
    return basePaths.has(basePath) ? { path, basePath } : { path };
  });
  return { posters, removed };
}
