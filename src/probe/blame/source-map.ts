import { AnyMap, originalPositionFor, type TraceMap } from '@jridgewell/trace-mapping';
import type { StackFrame } from '../../browser/log.ts';
import type { Location } from '../../report/schema.ts';
import { download } from '../download.ts';
import { oneLine } from './difference.ts';
import { type Sources, sharedEnding, soleBest } from './sources.ts';

export type Mapper = (frame: StackFrame) => Promise<Location | undefined>;

async function readMap(url: string): Promise<TraceMap | undefined> {
  const { origin, pathname } = new URL(url);
  const comments = (await download(url)).matchAll(/\/[/*]# sourceMappingURL=([^\s*]+)/g);
  // A hidden map has no comment that names it.
  const address = new URL([...comments].at(-1)?.[1] ?? `${pathname}.map`, url);
  if (address.protocol !== 'data:' && address.origin !== origin) return undefined;
  return new AnyMap(await download(address.href));
}

/** A map names its sources from the build's folder, or after a prefix such as `webpack://shop/`. */
function pathOf(source: string, { paths }: Sources): string | undefined {
  if (source.includes('node_modules/')) return undefined;
  const name = source
    .replace(/^\w+:\/\/[^/]*\/(\[project\]\/)?|\?.*/g, '')
    .replace(/^(\.*\/)+/, '');
  return soleBest(paths, (path) => {
    const shared = sharedEnding(path, name);
    const whole = [path, name].filter((one) => one.split('/').length === shared).length;
    return whole > 0 ? shared + whole / 3 : 0;
  });
}

/** Gives the source line of a place in one of the site's own files, where that has a map. */
export function createMapper(sources: Sources): Mapper {
  const maps = new Map<string, Promise<TraceMap | undefined>>();
  const paths = new Map<string, string | undefined>();
  return async ({ url, line, column }) => {
    if (!maps.has(url))
      maps.set(
        url,
        readMap(url).catch(() => undefined),
      );
    const map = await maps.get(url);
    const found = map && originalPositionFor(map, { line, column: column - 1 });
    if (!found?.source) return undefined;
    if (!paths.has(found.source)) paths.set(found.source, pathOf(found.source, sources));
    const path = paths.get(found.source);
    return path ? oneLine(path, found.line) : undefined;
  };
}
