import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mayMatch } from '../../src/review/match/needs.ts';
import type { RuleFile } from '../../src/review/rule-schema.ts';

const TRY = { kind: 'try_statement', has: { any: [{ regex: '^save$' }, { matches: 'sent' }] } };
const AST = { rule: { ...TRY, not: { regex: 'await' } }, utils: { sent: { pattern: 'send($A)' } } };

test.each<[Partial<RuleFile>, string, boolean]>([
  [{ pattern: '$LOGGER.debug($$$ALL)' }, 'a\n.debug()', true],
  [{ pattern: '$LOGGER.debug($$$ALL)' }, 'a.info()', false],
  [{ pattern: 'a() // a comment' }, 'a()', true],
  [{ regex: '\\bconsole\\.(log|info)s?' }, 'console.info', true],
  [{ regex: '\\bconsole\\.(log|info)s?' }, 'console.warn', false],
  [{ regex: '(?i)drop\\s+table' }, 'DROP  Table', true],
  [{ regex: '\\x41\\Q(a|b)\\E[[:alpha:]]z' }, 'A(a|b)cz', true],
  [{ ast: AST }, 'try { send(1) } catch {}', true],
  [{ ast: AST }, 'entry.save()', false],
  [{ ast: AST }, 'try { load() } catch {}', false],
  [{ regex: '.', keywords: ['one', 'two'] }, 'three', false],
])('%j may match %j: %s', (rule, code, expected) => {
  expect(mayMatch(rule as RuleFile, code)).toBe(expected);
});

test('no text that a regular expression matches is ruled out', () => {
  const { expression } = fc.letrec<Record<'expression' | 'atom', string>>((tie) => ({
    atom: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('a', 'b', '\\.', '\\(', '.', '[a|)]', '[^b]', '\\w'),
      tie('expression').map((inner) => `(${inner})`),
      tie('expression').map((inner) => `(?:${inner})`),
    ),
    expression: fc
      .array(fc.tuple(tie('atom'), fc.constantFrom('', '', '', '?', '*?', '{0,2}', '|')), {
        maxLength: 3,
      })
      .map((parts) => parts.flat().join('')),
  }));
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '.', '(', ')'), maxLength: 5 });
  fc.assert(
    fc.property(expression, text, (regex, code) => {
      fc.pre(new RegExp(regex).test(code));
      expect(mayMatch({ regex } as RuleFile, code)).toBe(true);
    }),
    { numRuns: 2000 },
  );
});
