// Instruction files that a project keeps for coding agents count as prose rules.

import { lstat, readFile } from 'node:fs/promises';
import { join, posix } from 'node:path';
import type { Change, Version } from '../../change/change.ts';
import { git, records } from '../../change/git.ts';
import { isVendored, matchGlobs } from '../../config/paths.ts';
import { decode } from '../lines.ts';
import { maskSecrets } from '../secrets.ts';
import type { ProseRule, ReadOnlyRepository } from '../task.ts';

/** The group is the folder that the file speaks for. */
const GUIDELINE_FILE =
  /^(.*?\/)??(?:AGENTS\.md|(?:\.claude\/)?CLAUDE\.md|\.cursorrules|\.cursor\/rules\/.+\.mdc?|\.github\/copilot-instructions\.md|\.github\/instructions\/.+\.instructions\.md)$/;
const FRONT_MATTER = /^---\n([\s\S]*?)\n---(?:\n|$)/;
/** A link, or a file that only points to its neighbour. */
const POINTER = /^@?[\w./-]+\.md$/;
const MAX_CHARACTERS = 24_000;

/** What `init --agents` writes between these says how to work, which no diff can break. */
export const PROTOCOL_START = '<!-- lookgate:start -->';
export const PROTOCOL_END = '<!-- lookgate:end -->';

function withoutProtocol(text: string): string {
  const start = text.indexOf(`${PROTOCOL_START}\n`);
  const end = text.indexOf(PROTOCOL_END, start);
  return start === -1 || end === -1
    ? text
    : text.slice(0, start) + text.slice(end + PROTOCOL_END.length);
}

export interface Guideline extends ProseRule {
  source: string;
  /** The folder that it speaks for, and the globs within that. No globs means every file. */
  scope: { folder: string; globs: string[] };
  appliesTo(path: string): boolean;
}

/** Editors write this by hand as `*.ts, *.tsx`, which is not YAML. */
function globsIn(frontMatter: string): string[] {
  if (/^alwaysApply:\s*true/m.test(frontMatter)) return [];
  const value = /^(?:globs|applyTo):(.*(?:\n\s*- .*)*)/m.exec(frontMatter)?.[1] ?? '';
  const items = value.replace(/^\s*\[(.*)\]\s*$/, '$1').match(/(?:\{[^}]*\}|[^,\n])+/g) ?? [];
  return items
    .map((item) => item.replace(/^\s*- |["']/g, '').trim())
    .filter((glob) => glob !== '')
    .map((glob) => (glob.includes('/') ? glob : `**/${glob}`));
}

function toGuideline(source: string, content: string): Guideline | undefined {
  const whole = content.replaceAll('\r\n', '\n');
  const text = withoutProtocol(whole.replace(FRONT_MATTER, '')).trim();
  if (text === '' || POINTER.test(text)) return undefined;
  const folder = GUIDELINE_FILE.exec(source)?.[1] ?? '';
  const globs = globsIn(FRONT_MATTER.exec(whole)?.[1] ?? '');
  const matches = matchGlobs(globs);
  const rest = text.length > MAX_CHARACTERS ? `\n(It goes on in ${source}.)` : '';
  return {
    id: source,
    source,
    scope: { folder, globs },
    // They were written as advice, so they block only where the config says so.
    severity: 'warning',
    own: true,
    text: text.slice(0, MAX_CHARACTERS) + rest,
    appliesTo: (path) =>
      path.startsWith(folder) && (globs.length === 0 || matches(posix.relative(folder, path))),
  };
}

export function isGuidelineFile(path: string): boolean {
  return GUIDELINE_FILE.test(path) && !isVendored(path);
}

export async function loadGuidelines(
  files: Pick<ReadOnlyRepository, 'listFiles' | 'readFile'>,
): Promise<Guideline[]> {
  const paths = (await files.listFiles()).filter(isGuidelineFile);
  const texts = await Promise.all(paths.map((path) => files.readFile(path)));
  return paths.flatMap((path, index) => toGuideline(path, texts[index] ?? '') ?? []);
}

/** From git's objects, where a link is not followed. */
export async function loadCommittedGuidelines(
  change: Change,
  version: Version,
): Promise<Guideline[]> {
  const paths = (await change.listFiles(version)).filter(isGuidelineFile);
  const contents = await change.readFiles(version, paths);
  return loadGuidelines({
    listFiles: async () => paths,
    async readFile(path) {
      const content = contents.get(path);
      return content && maskSecrets(path, decode(content));
    },
  });
}

/** From the working tree, like the config, so that a commit under review cannot brief its reviewer. */
export function loadProjectGuidelines(root: string): Promise<Guideline[]> {
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  return loadGuidelines({
    listFiles: async () => records(await git(listing, { cwd: root }), '\0'),
    async readFile(path) {
      // A link may lead out of the repository.
      const entry = await lstat(join(root, path)).catch(() => undefined);
      return entry?.isFile()
        ? maskSecrets(path, decode(await readFile(join(root, path))))
        : undefined;
    },
  });
}
