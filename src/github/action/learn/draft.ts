// Holds the model's key and a token that only reads. None of the project's code runs.

import { setOutput, setSecret } from '@actions/core';
import { findRemote } from '../../../change/remote.ts';
import { openRepository } from '../../../change/repository.ts';
import { connectFromEnvironment } from '../../client.ts';
import { fetchTarget, gitAccess, gitCredentialsOf } from '../../fetch-change.ts';
import { draftLesson } from '../../learn/draft.ts';
import { readDefaultBranch, readOpenLesson } from '../../learn/request.ts';
import { runnerVariable } from '../runner.ts';
import { readLearnRequest } from './request.ts';

/** The next job gets it in a variable, and Linux allows one 128 kB. */
const MAX_DRAFT_BYTES = 120_000;

export async function draft(): Promise<void> {
  const github = connectFromEnvironment();
  const request = readLearnRequest();
  const open = await readOpenLesson(github, request);
  if (!open) return;
  const token = runnerVariable('GITHUB_TOKEN');
  setSecret(gitCredentialsOf(token));
  const repository = {
    ...(await openRepository(process.cwd())),
    access: async () => gitAccess(runnerVariable('GITHUB_SERVER_URL'), token),
  };
  const { head, lesson } = open;
  const target = {
    pull: request.pull,
    head,
    branch: `refs/heads/${await readDefaultBranch(github)}`,
  };
  const { policy } = await fetchTarget(
    repository,
    (await findRemote(repository)) ?? 'origin',
    target,
  );
  const drafted = await draftLesson({ cwd: repository.root, policy, head }, lesson);
  const fits = Buffer.byteLength(JSON.stringify(drafted)) <= MAX_DRAFT_BYTES;
  setOutput(
    'draft',
    fits ? drafted : { problem: 'The file is too big. Run lookgate learn in a clone.' },
  );
}
