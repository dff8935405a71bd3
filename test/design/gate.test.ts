import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check, type Report } from '../../src/index.ts';
import { page } from '../support/pages.ts';
import { createFolder, createRepo, type Files } from '../support/repo.ts';
import { cardPage } from './card.ts';

const DESIGN = '.lookgate/designs/home.html';
const CONFIG = '.lookgate/config.yml';

const configOf = (...designs: string[]): string =>
  JSON.stringify({
    viewports: [375],
    designs: designs.map((design) => ({ route: '/', design, selector: '.card' })),
  });

function startWith(css = '') {
  return createRepo({
    [CONFIG]: configOf(DESIGN),
    [DESIGN]: cardPage('', 'Teapot'),
    'index.html': cardPage(css),
    'about.html': page('<p>About</p>'),
  });
}

function checkWith(change: Files, css = '', policy?: string): Promise<Report> {
  const repo = startWith(css);
  repo.write(change);
  return check({ cwd: repo.dir, only: policy ? undefined : ['pages'], policy });
}

const mismatches = ({ findings }: Report): string[] =>
  findings
    .filter(({ rule }) => rule === 'design-mismatch')
    .map(({ status, views }) => `${status} ${views[0]?.selector}`);
const designs = ({ coverage }: Report): string[] =>
  coverage
    .filter(({ kind }) => kind === 'design')
    .map(({ state, reason }) => (reason ? `${state}: ${reason}` : state));

test('a mismatch that the base has too is old, unless its value has changed', async () => {
  const old = '.buy { border-radius: 2px } .card { gap: 14px }';
  const report = await checkWith(
    { 'index.html': cardPage(`${old} .card { gap: 12px }`, 'Bowl') },
    old,
  );
  expect(mismatches(report)).toEqual(['new div.card', 'existing div.buy']);
  expect(designs(report)).toEqual(['checked']);
});

test('a change of the design alone is compared', async () => {
  const report = await checkWith({ [DESIGN]: cardPage('.card { gap: 20px }') });
  expect(mismatches(report)).toEqual(['new div.card']);
});

test('a design is skipped when another page changes', async () => {
  const report = await checkWith({ 'about.html': page('<p>About us</p>') }, '.card { gap: 14px }');
  expect(designs(report)).toEqual(['skipped: the change touches neither the page nor its design']);
  expect(mismatches(report)).toEqual([]);
});

test('a design that cannot be read fails, with the next step', async () => {
  const repo = startWith();
  const elsewhere = join(createFolder({ 'home.html': cardPage() }), 'home.html');
  symlinkSync(elsewhere, join(repo.dir, '.lookgate/link.html'));
  const link = 'https://www.figma.com/design/KEY/Shop?node-id=1-2';
  repo.write({ [CONFIG]: configOf('gone.json', link, '../home.html', '.lookgate/link.html') });
  const report = await check({ cwd: repo.dir, only: ['pages'] });
  expect(report.verdict).toBe('incomplete');
  expect(designs(report)).toEqual([
    expect.stringMatching(/^failed: gone.json does not exist/),
    expect.stringMatching(/^failed: .*no Figma token.*--save/),
    expect.stringMatching(/^failed: .* is outside the project/),
    expect.stringMatching(/^failed: .*link.html (is outside the project|does not exist)/),
  ]);
});

test('a design with no site to compare it with fails', async () => {
  const repo = createRepo({ [CONFIG]: configOf(DESIGN), 'notes.md': 'One' });
  repo.write({ 'notes.md': 'Two' });
  const report = await check({ cwd: repo.dir, only: ['pages'] });
  expect(designs(report)).toEqual([expect.stringMatching(/^failed: no site was found/)]);
});

test('to remove a design needs approval, and nothing more', async () => {
  const report = await checkWith({ [CONFIG]: configOf(), [DESIGN]: null }, '', 'main');
  expect(report.findings.map(({ rule, message }) => `${rule}: ${message}`)).toEqual([
    'policy-change: The config removes or changes the design of /',
  ]);
  expect(designs(report)).toEqual(['skipped: this branch does not have it']);
});
