import { join } from 'node:path';
import semver from 'semver';
import type { Workbench } from '../boot/workbench.ts';
import { foldersUp, readPackage, readText } from './project.ts';

export interface NodeOnPath {
  version: string;
  /** All that a native module depends on. */
  abi: string;
}

const DESCRIBE_NODE =
  "['node', process.versions.node, process.versions.modules, process.platform, process.arch, process.report.getReport().header.glibcVersionRuntime].join(' ')";

export async function findNode(bench: Workbench): Promise<NodeOnPath> {
  const { log } = await bench.attempt('install', `node -p "${DESCRIBE_NODE}"`);
  const [, version, abi] = log.match(/^node (\d\S+) (.+)$/m) ?? [];
  if (version && abi) return { version, abi };
  throw bench.failure('install', 'Could not run `node`.', log, 'Put Node on the PATH.');
}

/** Says so where the project asks for another Node. A pinned version counts by its major. */
export function describeMismatch(
  folder: string,
  root: string,
  version: string,
): string | undefined {
  const wishes = foldersUp(root, folder).flatMap((dir) => {
    const pins = ['.nvmrc', '.node-version'].map((source) => {
      const asked = readText(join(dir, source))?.match(/^\s*v?(\d[\d.]*)/m)?.[1];
      return { source, asked, range: asked?.split('.')[0] };
    });
    const engine = readPackage(dir).manifest.engines.node;
    return [...pins, { source: '`engines` in package.json', asked: engine, range: engine }];
  });
  const unmet = wishes.find(
    ({ range }) => range && semver.validRange(range) && !semver.satisfies(version, range),
  );
  return unmet && `${unmet.source} asks for Node ${unmet.asked}, but the PATH has Node ${version}.`;
}
