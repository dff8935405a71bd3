import { expect, test } from 'vitest';
import { testExamples } from '../../src/review/examples.ts';
import { findCompileProblems } from '../../src/review/rule-problems.ts';
import { loadBuiltInRules } from '../../src/review/rules.ts';

test.each(await loadBuiltInRules())('$id compiles and does what its examples say', async (rule) => {
  expect(await findCompileProblems(rule)).toEqual([]);
  expect(await testExamples(rule)).toEqual([]);
});
