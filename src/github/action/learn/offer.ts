// Holds the write token and no model's key. Like a command, it runs with no package installed.

import { connectFromEnvironment } from '../../client.ts';
import { publishLesson } from '../../learn/publish.ts';
import { draftedSchema } from '../../learn/request.ts';
import { runAddress } from '../runner.ts';
import { readLearnRequest } from './request.ts';

export async function offer(): Promise<void> {
  const github = connectFromEnvironment();
  const text = process.env.LOOKGATE_DRAFT;
  const drafted = text
    ? draftedSchema.parse(JSON.parse(text))
    : { problem: `The draft failed. Say it again, or see ${runAddress(github)}` };
  await publishLesson(github, readLearnRequest(), drafted);
}
