// A round proves earlier fixes again, but a model need not answer the same twice, and two requests
// can run at once. Then the fixes that are on the branch are merged into the new ones.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { git, gitBytes, tryGit } from '../../change/git.ts';
import type { Store } from '../../change/store.ts';
import type { Proposal } from '../../report/schema.ts';
import { decode } from '../../review/lines.ts';
import type { GitHub } from '../client.ts';
import type { FixedFile, Offer } from './branch.ts';

async function readOffered(github: GitHub, store: Store, offer: Offer): Promise<FixedFile[]> {
  const { octokit, repo } = github;
  const { data } = await octokit.rest.repos.getCommit({ ...repo, ref: offer.commit });
  const options = { ...store.options, env: { ...store.options.env, GIT_LITERAL_PATHSPECS: '1' } };
  const files: FixedFile[] = [];
  for (const { filename: path, sha } of data.files ?? []) {
    const blob = await octokit.rest.git.getBlob({ ...repo, file_sha: sha ?? '' });
    const entry = await git(['ls-tree', offer.parent, '--', path], options);
    const mode = entry.startsWith('100755') ? '100755' : '100644';
    files.push({ path, mode, content: Buffer.from(blob.data.content, 'base64') });
  }
  return files;
}

/** Undefined on a conflict. */
async function mergeContents(store: Store, sides: Buffer[]): Promise<Buffer | undefined> {
  const pathOf = (index: number): string => join(store.scratchDir, `side-${index}`);
  await Promise.all(sides.map((content, index) => writeFile(pathOf(index), content)));
  const merged = await tryGit(['merge-file', '--stdout', ...[0, 1, 2].map(pathOf)], store.options);
  return merged.ok ? merged.stdout : undefined;
}

function holds(offered: FixedFile[], { edits }: Proposal): boolean {
  return edits.every(({ path, replacement }) =>
    offered.some(
      (file) =>
        file.path === path &&
        decode(file.content).replaceAll('\r', '').includes(replacement.replaceAll('\r', '')),
    ),
  );
}

/**
 * The files with both the offer's changes and their own. Undefined where they conflict, or the
 * offer holds what this round has `refused`: such fixes are known to fail together.
 */
export async function keepOffered(
  github: GitHub,
  store: Store,
  offer: Offer,
  { files, refused }: { files: FixedFile[]; refused: Proposal[] },
): Promise<FixedFile[] | undefined> {
  const offered = await readOffered(github, store, offer);
  if (refused.some((proposal) => holds(offered, proposal))) return undefined;
  const joined = new Map(files.map((file) => [file.path, file]));
  for (const earlier of offered) {
    const { path } = earlier;
    const original = await gitBytes(['cat-file', 'blob', `${offer.parent}:${path}`], store.options);
    const later = joined.get(path)?.content ?? original;
    const content = await mergeContents(store, [later, original, earlier.content]);
    if (!content) return undefined;
    joined.set(path, { ...earlier, content });
  }
  return [...joined.values()];
}
