// An exception to a rule that reads code: a `!` among its paths, and the excused code as a good example.

import { Document, parseDocument } from 'yaml';
import { matchGlobs } from '../config/paths.ts';
import { readText } from '../config/yaml.ts';
import { readerOf } from '../gate/policy/files.ts';
import { count } from '../output/plain.ts';
import { isSecretRule } from '../review/match/secrets.ts';
import type { Rule } from '../review/rule-schema.ts';
import { maskSecrets } from '../review/secrets.ts';
import { type Lesson, MAX_PLACES, notLearned, type Offer } from './lesson.ts';
import {
  describePlace,
  findPlaces,
  type Place,
  type Project,
  placesIn,
  readRemarked,
} from './project.ts';
import { examplesOf, rulePathOf, tryRuleText, YAML_STYLE } from './rule-file.ts';

const MAX_EXAMPLE_LINES = 10;

/** A path such as `app/[id]/page.tsx` as a glob of itself alone. */
export const literalGlob = (path: string): string => path.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');

const byComment = (id: string): string =>
  `Put this comment on the line: lookgate-ignore ${id}: REASON`;

/** A built-in rule is copied, because a project's rule with its id replaces it. */
async function openRuleFile(project: Project, rule: Rule): Promise<[string, Document]> {
  const path = project.policy.ownRules.find(({ data }) => data.id === rule.id)?.path;
  if (path) {
    const files = await project.change.readFiles('policy', [path]);
    return [path, parseDocument(await readText(readerOf(files), path))];
  }
  const copy = rulePathOf(rule.id);
  if (project.policy.ownRules.some((own) => own.path === copy)) {
    throw notLearned(`${copy} holds another rule than ${rule.id}. Rename that file.`);
  }
  return [copy, new Document({ ...rule, own: undefined })];
}

async function findExcused(
  project: Project,
  rule: Rule,
  { finding }: Lesson,
): Promise<Place | undefined> {
  if (!finding?.location) return undefined;
  const { path, line } = finding.location;
  const places = await placesIn(path, (await readRemarked(project, path)) ?? '', rule);
  const place = places.find((candidate) => candidate.line === line) ?? places[0];
  if (place) return place;
  throw notLearned(`${rule.id} no longer fires in ${path}, so it needs no exception there.`);
}

/** The fewest lines from the place on that break the rule by themselves, or else its line. */
async function exampleAt(project: Project, rule: Rule, { path, line }: Place): Promise<string> {
  const text = await maskSecrets(path, (await readRemarked(project, path)) ?? '');
  const lines = text.split('\n').slice(line - 1, line - 1 + MAX_EXAMPLE_LINES);
  for (let length = 1; length <= lines.length; length += 1) {
    const code = lines.slice(0, length).join('\n').trim();
    if ((await placesIn(path, code, rule)).length > 0) return code;
  }
  return lines[0]?.trim() || path;
}

export async function exceptCode(project: Project, rule: Rule, lesson: Lesson): Promise<Offer> {
  if (isSecretRule(rule) || rule.prose || rule.together) {
    throw notLearned(
      `An exception to ${rule.id} cannot be proved by examples. ${byComment(rule.id)}`,
    );
  }
  const remarked = await findExcused(project, rule, lesson);
  const globs = lesson.paths ?? (remarked ? [literalGlob(remarked.path)] : []);
  if (globs.length === 0 || globs.some((glob) => glob.startsWith('!'))) {
    throw notLearned(`Say with --paths where ${rule.id} is not to apply, as in --paths scripts.`);
  }
  const isExcepted = matchGlobs(globs);
  const today = await findPlaces(project, rule);
  const silenced = today.filter(({ path }) => isExcepted(path));
  const excused = remarked ?? silenced[0];
  if (!excused) throw notLearned(`${rule.id} fires nowhere in ${globs.join(', ')}. Check --paths.`);
  if (!matchGlobs(rule.paths)(excused.path)) {
    throw notLearned(`${rule.id} already leaves ${excused.path} alone.`);
  }

  const [path, document] = await openRuleFile(project, rule);
  const good = await exampleAt(project, rule, excused);
  for (const glob of globs) document.addIn(['paths'], `!${glob}`);
  const example = document.createNode({ path: excused.path, code: good });
  example.commentBefore = ` ${lesson.text.replace(/[\s\p{Cc}]+/gu, ' ')}`;
  document.addIn(['examples', 'good'], example);
  const trial = await tryRuleText(path, document.toString(YAML_STYLE));
  if ('problems' in trial) {
    throw notLearned(`The exception fails. ${trial.problems.join(' ')}\n${byComment(rule.id)}`);
  }
  const left = await findPlaces(project, trial.rule);
  const applies = matchGlobs(trial.rule.paths);
  const files = await project.change.listFiles('head');
  if (lesson.paths && !files.some(applies)) {
    throw notLearned(
      `That leaves ${rule.id} no file. Narrow --paths, or set it to off under rules in the config.`,
    );
  }
  const facts = [
    `Its examples pass: ${describePlace(excused)} is silenced, and the bad examples still fire elsewhere.`,
    `It excepts ${globs.join(', ')}. The rule fires ${count(today.length, 'time')} today, and would fire ${count(left.length, 'time')}.`,
    ...(rule.own ? [] : ['The file is a copy of the built-in rule, and replaces it.']),
  ];
  return {
    kind: 'exception',
    rule: rule.id,
    parent: project.parent,
    path,
    content: trial.content,
    why: lesson.text,
    bad: examplesOf(rule).bad.slice(0, 1),
    good: [good],
    facts,
    places: silenced.slice(0, MAX_PLACES).map(describePlace),
  };
}
