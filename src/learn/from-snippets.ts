import { defaultExamplePath } from '../review/examples.ts';
import { grammarOf } from '../review/grammars.ts';
import type { RuleFile } from '../review/rule-schema.ts';
import { guessPatterns, guessRegexes } from './generalise.ts';
import { type Lesson, notLearned } from './lesson.ts';
import type { Project } from './project.ts';
import { isIdTaken, type Passed, tryNewRule } from './rule-file.ts';

const SCRIPTS = '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,vue,svelte}';
const WORDS_IN_ID = 5;

function idFor(project: Project, text: string): string {
  const words = text.toLowerCase().match(/[a-z][a-z0-9]{0,9}/g) ?? ['lesson'];
  const stem = words.slice(0, WORDS_IN_ID).join('-').padEnd(2, '1');
  let id = stem;
  for (let number = 2; isIdTaken(project, id); number += 1) id = `${stem}-${number}`;
  return id;
}

/** A rule from bad and good code alone, with no model. */
export async function draftFromSnippets(project: Project, lesson: Lesson): Promise<Passed> {
  const { text, bad = [], good = [], paths = [SCRIPTS] } = lesson;
  const [[firstBad], [firstGood]] = [bad, good];
  if (!firstBad || !firstGood || !text) {
    throw notLearned(
      'With no model, a rule needs all three: lookgate learn "WHY" --bad CODE --good CODE',
    );
  }
  const id = lesson.id ?? idFor(project, text);
  const head = { id, severity: 'warning', paths, why: text } as const;
  const examples: RuleFile['examples'] = { bad, good };
  const grammar = grammarOf(defaultExamplePath({ ...head, examples }));
  const isCode = grammar && grammar !== 'Css' && grammar !== 'Html';
  const guesses = [
    ...(isCode ? guessPatterns(firstBad, good, grammar) : []),
    ...guessRegexes(bad, firstGood),
  ];
  let problems: string[] = [];
  for (const matcher of guesses) {
    const trial = await tryNewRule(project, { ...head, ...matcher, examples });
    if ('rule' in trial) return trial;
    problems = trial.problems;
  }
  throw notLearned(
    `No rule came of these snippets. ${problems.join(' ')}\nGive snippets that differ only in the mistake, and their files with --paths.`,
  );
}
