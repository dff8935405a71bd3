// An agent or a person as the model: prompts go out as files, and answers come back as files.

import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parseAnswer } from '../../model/json.ts';
import { modelSettings } from '../../model/settings.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { digest } from '../../report/id.ts';
import type { ReviewTask } from '../task.ts';
import { answerSchema, type Claim } from './answer.ts';
import type { ModelPolicy } from './findings.ts';
import { REVIEW_INSTRUCTIONS } from './instructions.ts';
import { type ModelOutcome, type PartResult, toOutcome } from './outcome.ts';
import { contentOf, describeTask } from './prompt.ts';
import { makeSafe, placeClaims } from './remarks.ts';

const PREFIX = 'lookgate-task-';

/** Untracked files are part of the change, and these must not become tasks themselves. */
const GITIGNORE = `/.gitignore\n/${PREFIX}*\n`;

/** By content, so that an answer about other code can never be taken for this task's. */
function nameOf(task: ReviewTask): string {
  return PREFIX + digest(JSON.stringify(task.parts.map(contentOf)));
}

function promptOf(task: ReviewTask): string {
  const delivery = `Before you answer, try to disprove each of your findings, and keep only those \
that hold. Write the JSON object to the file ${nameOf(task)}.json, in the folder that holds this \
one, even if there are no findings. Change no other file.`;
  return `# A code review task\n\n${REVIEW_INSTRUCTIONS}\n\n${delivery}\n\n${describeTask(task)}\n`;
}

/** Returns the paths of the prompts. Whatever else is in the folder stays. */
export async function writeTasks(tasks: ReviewTask[], dir: string): Promise<string[]> {
  const written: string[] = [];
  try {
    await mkdir(dir, { recursive: true });
    const gitignore = join(dir, '.gitignore');
    if (!existsSync(gitignore)) await writeFile(gitignore, GITIGNORE);
    for (const task of tasks) {
      const path = resolve(dir, `${nameOf(task)}.md`);
      await writeFile(path, promptOf(task));
      written.push(path);
    }
  } catch (error) {
    const message = `Cannot write tasks to ${dir}: ${messageOf(error)}. Choose another folder.`;
    throw new UsageError('tasks-not-writable', message, { cause: error });
  }
  return written;
}

async function readClaims(name: string, dir: string, present: string[]): Promise<Claim[]> {
  const file = `${name}.json`;
  if (!present.includes(file)) {
    const stale = !present.includes(`${name}.md`) && present.some((it) => it.startsWith(PREFIX));
    const remedy = stale
      ? 'The tasks there are stale: the code or its rules have changed. Run --tasks again.'
      : `Answer ${name}.md, which --tasks writes.`;
    throw new Error(`There is no answer ${file}. ${remedy}`);
  }
  const parsed = parseAnswer(await readFile(join(dir, file), 'utf8'), answerSchema);
  if ('problem' in parsed) throw new Error(`The answer ${file} is malformed: ${parsed.problem}.`);
  return parsed.value.findings;
}

export async function readResults(options: {
  tasks: ReviewTask[];
  dir: string;
  config: ModelPolicy;
}): Promise<ModelOutcome> {
  const { tasks, dir, config } = options;
  const settings = modelSettings(config);
  const present = await readdir(dir).catch((): string[] => []);
  const results: PartResult[] = [];
  for (const task of tasks) {
    try {
      const claims = await readClaims(nameOf(task), dir, present);
      results.push(...(await placeClaims(claims, task.parts, settings)));
    } catch (error) {
      const reason = await makeSafe(messageOf(error), settings);
      results.push(...task.parts.map((part) => ({ part, reason })));
    }
  }
  return toOutcome(results, config, { tokens: 0 });
}
