// The patch comes from a job that ran the pull request's code. It is applied to an index of our
// own, and judged by what git then says has changed, not by what its headers claim.

import { lstat, readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { git, gitBytes, records, tryGit } from '../../change/git.ts';
import { readBlobs, type Store, withOwnIndex } from '../../change/store.ts';
import type { Config } from '../../config/schema.ts';
import { refusePath } from '../../fix/intent/paths.ts';
import type { FixedFile } from './branch.ts';

const MAX_PATCH_BYTES = 1024 * 1024;
/** Each is a write, and GitHub allows 80 a minute. */
const MAX_FILES = 50;

export class RefusedPatch extends Error {}

export interface Patch {
  files: FixedFile[];
  /** As git writes it, with nothing but the change. */
  text: Buffer;
}

interface Entry {
  path: string;
  mode: FixedFile['mode'];
  id: string;
}

async function readPatchFile(folder: string, name: string): Promise<Buffer> {
  const path = join(folder, name);
  const entry = name === basename(name) ? await lstat(path).catch(() => undefined) : undefined;
  if (!entry?.isFile()) throw new RefusedPatch('it is no regular file in the report folder');
  if (entry.size > MAX_PATCH_BYTES) throw new RefusedPatch('it is over 1 MB');
  const content = await readFile(path);
  // A few bytes of one can unpack to any size.
  if (/^GIT binary patch/m.test(content.toString('latin1'))) {
    throw new RefusedPatch('it changes a binary file');
  }
  return content;
}

/** Takes one record of `git diff-index --raw`. */
function checkEntry(facts: string, path: string, config: Config | undefined): Entry {
  const [oldMode, mode, , id = '', status] = facts.slice(1).split(' ');
  const refuse = (reason: string): Error => new RefusedPatch(`${path}: ${reason}`);
  const reason = refusePath(path, config);
  if (reason) throw refuse(reason);
  if (status === 'A' || status === 'D') throw refuse('a fix adds, moves and deletes no file');
  if (mode !== '100644' && mode !== '100755') throw refuse('it is a link or a submodule');
  if (mode !== oldMode) throw refuse('a fix keeps the mode of a file');
  return { path, mode, id };
}

/** Throws a RefusedPatch for one that may not be published. */
export async function openPatch(
  store: Store,
  source: { folder: string; name: string; head: string; config?: Config },
): Promise<Patch> {
  const { folder, name, head, config } = source;
  const { options, indexFile } = withOwnIndex(store);
  const copy = `${indexFile}.patch`;
  await writeFile(copy, await readPatchFile(folder, name));
  await git(['read-tree', head], options);
  const apply = ['apply', '--cached', '--whitespace=nowarn', '--no-ignore-whitespace', copy];
  const applied = await tryGit(apply, options);
  if (!applied.ok) throw new RefusedPatch(`it does not apply (${applied.stderr})`);

  const diff = ['diff-index', '--cached', '--no-renames', '--ignore-submodules=none'];
  const fields = records(await git([...diff, '--raw', '-z', head, '--'], options), '\0');
  const entries: Entry[] = [];
  for (let index = 0; index < fields.length; index += 2) {
    entries.push(checkEntry(fields[index] ?? '', fields[index + 1] ?? '', config));
  }
  if (entries.length === 0) throw new RefusedPatch('it changes nothing');
  if (entries.length > MAX_FILES) throw new RefusedPatch(`it changes over ${MAX_FILES} files`);

  const ids = entries.map(({ id }) => id);
  const blobs = await readBlobs(store, ids);
  return {
    files: entries.map(({ path, mode, id }) => ({ path, mode, content: blobs.get(id) as Buffer })),
    text: await gitBytes([...diff, '--patch', '--text', head, '--'], options),
  };
}
