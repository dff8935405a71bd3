// A lesson in a clone: it lands on a new branch, and the user's tree and index stay as they are.

import { amendTree, commitTree, createBranch } from '../change/amend.ts';
import { openChange } from '../change/change.ts';
import { loadConfig } from '../config/load.ts';
import { freeBranchName, requireFreeBranch } from '../fix/branch.ts';
import { type Lesson, type Offer, titleOf } from './lesson.ts';
import { openProject, type Project } from './project.ts';
import { propose } from './propose.ts';

export async function withLocalProject<T>(
  cwd: string,
  work: (project: Project) => Promise<T>,
): Promise<T> {
  const change = await openChange({ cwd, policy: 'HEAD' });
  try {
    return await work(await openProject(change, 'head'));
  } finally {
    await change.close();
  }
}

export async function learnOnBranch(
  project: Project,
  lesson: Lesson,
  name?: string,
): Promise<Offer & { branch: string }> {
  const { root, store } = project.change;
  if (name !== undefined) await requireFreeBranch(root, name);
  const offer = await propose(project, lesson, await loadConfig(root));
  const { parent, path, content } = offer;
  const tree = await amendTree(store, parent, new Map([[path, Buffer.from(content)]]));
  const commit = await commitTree(store, { tree, parent, message: `${titleOf(offer)}\n` });
  const branch = name ?? (await freeBranchName(root, `lookgate-learn-${offer.rule}`));
  await createBranch(store, branch, { commit, known: parent });
  return { ...offer, branch };
}
