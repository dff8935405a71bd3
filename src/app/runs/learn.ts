// A lesson runs on the host, because none of the project's code does.

import { draftLesson } from '../../github/learn/draft.ts';
import { publishLesson } from '../../github/learn/publish.ts';
import {
  type LearnRequest,
  readDefaultBranch,
  readOpenLesson,
} from '../../github/learn/request.ts';
import type { Context } from './context.ts';
import { fetchChange } from './fetch.ts';
import { withFolder, withoutPaths } from './folders.ts';
import { restrictModel } from './model.ts';
import { isLasting } from './outage.ts';

export async function runLearn(context: Context, request: LearnRequest): Promise<void> {
  const github = context.connect('publish');
  const open = await readOpenLesson(github, request);
  if (!open) return;
  const branch = `refs/heads/${await readDefaultBranch(github)}`;
  const drafted = await withFolder(context, async (folder) => {
    const change = await fetchChange(
      context,
      { pull: request.pull, head: open.head, branch },
      folder,
    );
    return draftLesson(change, open.lesson, restrictModel(context));
  }).catch((error: unknown) => {
    if (!isLasting(error)) throw error;
    return { problem: withoutPaths(context, error.message) };
  });
  context.signal.throwIfAborted();
  await publishLesson(github, request, drafted);
}
