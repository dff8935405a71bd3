import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findingId } from '../../src/report/id.ts';
import { createRepo } from '../support/repo.ts';
import { reviewRepo } from './engine.ts';

test('an id is eight hex digits, and tells where its parts are cut', () => {
  const parts = fc.array(fc.constantFrom('', 'a', ',', '"', '","', '\\', '\n', '\ud800', '\ufffd'));
  const seen = new Map<string, string[]>();
  const property = fc.property(parts, (identity) => {
    const id = findingId('rule', ...identity);
    expect(id).toMatch(/^[0-9a-f]{8}$/);
    expect(seen.get(id) ?? identity).toEqual(identity);
    seen.set(id, identity);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

const statement = fc.constantFrom(
  'debugger;',
  'function a() { debugger; }',
  'if (b) { debugger; debugger; }',
  'run();',
);
const laterPush = fc.record({
  statements: fc.array(statement, { minLength: 1, maxLength: 6 }),
  filler: fc.constantFrom('', '// Why\n', '\n\n', 'other();\n'),
  indent: fc.constantFrom('', '  ', '\t'),
  lineEnd: fc.constantFrom('\n', '\r\n'),
});

test('ids differ within a run, and outlast moved lines, indentation and line ends', async () => {
  const cases = fc.sample(laterPush, { seed: 1, numRuns: 40 });
  const repo = createRepo({ 'a.txt': 'a' });
  async function idsOf(write: (one: (typeof cases)[number]) => string): Promise<string[]> {
    repo.write(Object.fromEntries(cases.map((one, index) => [`${index}.js`, write(one)])));
    const { findings } = await reviewRepo(repo);
    return findings.map(({ id }) => id).sort();
  }

  const first = await idsOf(({ statements }) => statements.join('\n'));
  const second = await idsOf(({ statements, filler, indent, lineEnd }) =>
    statements
      .map((code) => `${filler}${indent}${code}\n`)
      .join('')
      .replaceAll('\n', lineEnd),
  );
  const written = cases.flatMap(({ statements }) => statements).join('');
  expect(new Set(first).size).toBe(written.split('debugger').length - 1);
  expect(second).toEqual(first);
});
