import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { check, review } from '../../../src/index.ts';
import { renderDiff } from '../../../src/review/context/excerpt.ts';
import { createFolder, createRepo } from '../../support/repo.ts';

// Assembled here, so that no scanner finds a token in this file.
const TOKEN = ['ghp', 'a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8'].join('_');
const filler = (count) => '// filler\n'.repeat(count);
const cart = (line) =>
  `${filler(20)}export function totalOf(cart) {\n  let sum = 0;\n${'  sum += 0;\n'.repeat(8)}  ${line}\n  return sum;\n}\n${filler(20)}`;

test('a chunk has its enclosing code, callers, definitions and guidelines, and no secret', async () => {
  const repo = createRepo({
    'shop/cart.js': cart(`sum += legacy('${TOKEN}');`),
    'shop/tax.js': `export function taxOn(amount) {\n  const key = '${TOKEN}';\n  return amount * 0.19;\n}\nconst unrelated = 1;\n`,
    'web/checkout.js': 'const due = totalOf(basket);\n',
    'shop/AGENTS.md': 'Money is in cents.',
    'web/AGENTS.md': 'Use design tokens.',
    '.env': 'PASSWORD=old-plain-word\n',
  });
  repo.write({ 'shop/cart.js': cart('sum += taxOn(sum);'), '.env': 'PASSWORD=new-plain-word\n' });
  const { written } = await review({ tasks: createFolder(), cwd: repo.dir });
  const prompts = written.map((file) => readFileSync(file, 'utf8')).join('\n');

  for (const wanted of [
    'export function totalOf(cart)',
    'const due = totalOf(basket)',
    'amount * 0.19',
    'Money is in cents.',
  ]) {
    expect(prompts).toContain(wanted);
  }
  for (const unwanted of [TOKEN, 'plain-word', 'const unrelated', 'Use design tokens.']) {
    expect(prompts).not.toContain(unwanted);
  }
});

test('a diff numbers the lines of the head, and shows removed lines in their place', () => {
  const hunks = [
    { base: { start: 2, count: 1 }, head: { start: 2, count: 2 } },
    { base: { start: 4, count: 1 }, head: { start: 5, count: 0 } },
  ];
  expect(renderDiff(['a', 'b', 'c', 'd'], ['a', 'x', 'y', 'c'], hunks).split('\n')).toEqual([
    '    1   a',
    '      - b',
    '    2 + x',
    '    3 + y',
    '    4   c',
    '      - d',
  ]);
});

test('with no model, the report says that prose rules did not run', async () => {
  const repo = createRepo({ 'a.js': '1;\n' });
  repo.write({ 'a.js': '2;\n' });
  const { coverage, verdict } = await check({ cwd: repo.dir });
  expect(verdict).toBe('pass');
  expect(coverage).toContainEqual({
    kind: 'step',
    subject: 'model',
    state: 'skipped',
    reason: 'no model is set, so prose rules did not run',
  });
});
