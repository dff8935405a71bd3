// Imports nothing native, so that the vendored Action can answer after its install failed.

import { connectFromEnvironment } from '../../client.ts';
import { reportFixFailure } from '../../fix/publish.ts';
import { runAddress } from '../runner.ts';
import { readRequest } from './request.ts';

export async function answerFailure(why: string): Promise<void> {
  const github = connectFromEnvironment();
  await reportFixFailure(github, readRequest(), `${why} See ${runAddress(github)}`);
}

export function giveUp(): Promise<void> {
  return answerFailure('The job that pushes fixes stopped early.');
}
