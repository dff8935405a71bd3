// Pictures live in the repository itself, on one hidden ref a day. No clone fetches such a ref, and
// a day is pruned by deleting its ref, with no history to rewrite under another run.

import { createHash } from 'node:crypto';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { GitHub } from './client.ts';
import { statusOf } from './patience.ts';

const REFS = 'lookgate/pictures/';
const KEPT_DAYS = 90;
const DAY_MS = 24 * 60 * 60 * 1000;
/** Each is a write, and GitHub allows 80 a minute. */
export const MAX_PICTURES = 16;
const MAX_PICTURE_BYTES = 5 * 1024 * 1024;
const MAX_PRUNED_AT_ONCE = 5;
const MAX_TRIES = 6;

const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

const rawUrl = ({ webUrl }: GitHub, commit: string, file: string): string =>
  `${webUrl}/blob/${commit}/${file}?raw=true`;

/** Git's own id of the content. */
function blobIdOf(content: Buffer): string {
  return createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
}

async function listDays({ octokit, repo }: GitHub): Promise<Map<string, string>> {
  const { data } = await octokit.rest.git.listMatchingRefs({ ...repo, ref: REFS });
  return new Map(data.map(({ ref, object }) => [ref.slice(`refs/${REFS}`.length), object.sha]));
}

async function readTip(
  { octokit, repo }: GitHub,
  commit: string | undefined,
): Promise<{ tree?: string; blobs: Set<string | undefined> }> {
  if (!commit) return { blobs: new Set() };
  const { tree } = (await octokit.rest.git.getCommit({ ...repo, commit_sha: commit })).data;
  const { data } = await octokit.rest.git.getTree({ ...repo, tree_sha: tree.sha });
  return { tree: tree.sha, blobs: new Set(data.tree.map(({ sha }) => sha)) };
}

/** Returns a commit on the day's ref that holds every picture. */
async function commitPictures(
  github: GitHub,
  contents: Map<string, Buffer>,
  extension: string,
): Promise<string> {
  const { git } = github.octokit.rest;
  const { repo } = github;
  const day = dayOf(Date.now());
  const uploaded = new Set<string>();
  for (let tries = 1; ; tries++) {
    const parent = (await listDays(github)).get(day);
    const tip = await readTip(github, parent);
    const missing = [...contents].filter(([id]) => !tip.blobs.has(id));
    if (parent && missing.length === 0) return parent;

    for (const [id, content] of missing.filter(([id]) => !uploaded.has(id))) {
      await git.createBlob({ ...repo, content: content.toString('base64'), encoding: 'base64' });
      uploaded.add(id);
    }
    const files = missing.map(
      ([sha]) => ({ path: sha + extension, mode: '100644', type: 'blob', sha }) as const,
    );
    const tree = await git.createTree({ ...repo, base_tree: tip.tree, tree: files });
    const { data: commit } = await git.createCommit({
      ...repo,
      message: 'Add screenshots',
      tree: tree.data.sha,
      parents: parent ? [parent] : [],
    });
    try {
      if (parent) await git.updateRef({ ...repo, ref: REFS + day, sha: commit.sha });
      else await git.createRef({ ...repo, ref: `refs/${REFS}${day}`, sha: commit.sha });
      return commit.sha;
    } catch (error) {
      // Another run moved the ref first, or a server error hides whether we did.
      const status = statusOf(error) ?? 0;
      if (tries === MAX_TRIES || !(status === 409 || status === 422 || status >= 500)) throw error;
    }
  }
}

/** Stores pictures of a report's folder, and returns their addresses. */
export async function storePictures(
  github: GitHub,
  folder: string,
  images: string[],
): Promise<Record<string, string>> {
  const ids = new Map<string, string>();
  const contents = new Map<string, Buffer>();
  for (const image of [...new Set(images)].slice(0, MAX_PICTURES)) {
    const entry = await lstat(join(folder, image)).catch(() => undefined);
    if (!entry?.isFile() || entry.size > MAX_PICTURE_BYTES) continue;
    const content = await readFile(join(folder, image));
    const id = blobIdOf(content);
    ids.set(image, id);
    contents.set(id, content);
  }
  if (contents.size === 0) return {};
  const commit = await commitPictures(github, contents, '.png');
  const urlOf = (id: string): string => rawUrl(github, commit, `${id}.png`);
  return Object.fromEntries([...ids].map(([image, id]) => [image, urlOf(id)]));
}

/** Stores a file beside the pictures, for as long as they stay, and returns its address. */
export async function storeFile(
  github: GitHub,
  content: Buffer,
  extension: string,
): Promise<string> {
  const id = blobIdOf(content);
  const commit = await commitPictures(github, new Map([[id, content]]), extension);
  return rawUrl(github, commit, id + extension);
}

export async function prunePictures(github: GitHub): Promise<void> {
  const oldest = dayOf(Date.now() - KEPT_DAYS * DAY_MS);
  const days = [...(await listDays(github)).keys()];
  const stale = days.filter((day) => /^\d{4}-\d\d-\d\d$/.test(day) && day < oldest);
  for (const day of stale.slice(0, MAX_PRUNED_AT_ONCE)) {
    try {
      await github.octokit.rest.git.deleteRef({ ...github.repo, ref: REFS + day });
    } catch (error) {
      // Another run has pruned it.
      if (statusOf(error) !== 422 && statusOf(error) !== 404) throw error;
    }
  }
}
