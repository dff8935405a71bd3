import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { findMatches } from '../../src/review/match.ts';
import { loadBuiltInRules } from '../../src/review/rules.ts';

describe.each(await loadBuiltInRules())('$id', (rule) => {
  test('is in the file of its name', () => {
    expect(existsSync(new URL(`../../rules/${rule.id}.yml`, import.meta.url))).toBe(true);
  });

  describe.each(['a.js', 'a.ts', 'a.tsx'])('in %s', (path) => {
    test.each(rule.examples.bad)('flags %j', async (code) => {
      expect(await findMatches(path, code, [rule])).toHaveLength(1);
    });

    test.each(rule.examples.good)('passes %j', async (code) => {
      expect(await findMatches(path, code, [rule])).toEqual([]);
    });
  });
});
