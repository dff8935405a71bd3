// The repository as a lesson sees it. Only git's objects are read, and none of its code runs.

import type { Change, Version } from '../change/change.ts';
import { isVendored, matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { type PolicyFiles, readPolicyFiles, rulesOf } from '../gate/policy/files.ts';
import { decode } from '../review/lines.ts';
import { findMatches } from '../review/match/match.ts';
import type { Rule } from '../review/rule-schema.ts';
import { joinRules, loadBuiltInRules } from '../review/rules.ts';
import { findSkipReason } from '../review/skip.ts';
import { notLearned } from './lesson.ts';

const FILES_AT_ONCE = 500;

export interface Project {
  /** Its `policy` is what the offer amends, and its `head` holds the code that was remarked on. */
  change: Change;
  parent: string;
  /** The version that counts as the repository today. */
  today: Version;
  policy: PolicyFiles;
  config: Config;
  rules: Rule[];
}

export interface Place {
  path: string;
  line: number;
  isSuppressed: boolean;
}

export const describePlace = ({ path, line }: Place): string => `${path}:${line}`;

export async function openProject(change: Change, today: Version): Promise<Project> {
  const builtIn = await loadBuiltInRules();
  const policy = await readPolicyFiles(change, 'policy', builtIn);
  const [mistake] = policy.mistakes;
  if (mistake || !policy.config) throw notLearned(`${mistake?.message} Commit a repair first.`);
  const parent = change.commits.policy ?? change.commits.base;
  const rules = joinRules(builtIn, rulesOf(policy));
  return { change, parent, today, policy, config: policy.config, rules };
}

/** Today's files under some globs, less those that the review would skip by their name. */
export async function listSources(project: Project, globs: string[]): Promise<string[]> {
  const isWanted = matchGlobs(globs);
  const isIgnored = matchGlobs(project.config.ignore);
  const paths = await project.change.listFiles(project.today);
  return paths.filter(
    (path) =>
      isWanted(path) && !isIgnored(path) && !isVendored(path) && !path.startsWith('.lookgate/'),
  );
}

export async function* readSources(
  project: Project,
  globs: string[],
): AsyncGenerator<[path: string, text: string]> {
  const paths = await listSources(project, globs);
  for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
    const batch = paths.slice(start, start + FILES_AT_ONCE);
    for (const [path, content] of await project.change.readFiles(project.today, batch)) {
      const isSkipped = findSkipReason({ path }, { base: content, head: content }, () => ({}));
      if (!isSkipped) yield [path, decode(content)];
    }
  }
}

export async function placesIn(path: string, text: string, rule: Rule): Promise<Place[]> {
  const matches = await findMatches(path, text, [rule]);
  return matches.map(({ line, isSuppressed }) => ({ path, line, isSuppressed }));
}

/** Where a rule fires today. */
export async function findPlaces(project: Project, rule: Rule): Promise<Place[]> {
  const places: Place[][] = [];
  for await (const [path, text] of readSources(project, rule.paths)) {
    places.push(await placesIn(path, text, rule));
  }
  return places.flat();
}

/** A file as it was when it was remarked on. */
export async function readRemarked(project: Project, path: string): Promise<string | undefined> {
  const content = (await project.change.readFiles('head', [path])).get(path);
  return content && decode(content);
}
