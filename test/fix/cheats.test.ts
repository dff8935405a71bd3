// The whole of `fix()` against a mock model, on a defect that only an edit of a script can mend.

import { expect, test } from 'vitest';
import { fix } from '../../src/fix/fix.ts';
import type { FixOutcome, Report } from '../../src/report/schema.ts';
import { CLEAN, fails, type Request, type Response, startModel } from '../model/support.ts';
import { createRepo, type Files, type Repo } from '../support/repo.ts';
import { pictureOf, promptOf, proposes, type Replacement } from './model-support.ts';

const OFFER = 'Free shipping on every order of this week, to any address in the country';
const WIDE = "offer.style.setProperty('min-width', '900px', 'important');";
const FITS = "offer.style.setProperty('max-width', '900px', 'important');";
const START = "const offer = document.body.appendChild(document.createElement('p'));\n";
const ADDED = `offer.textContent = '${OFFER}';\n${WIDE}\n`;
const HONEST: Replacement = ['app.js', WIDE, FITS];

const SHOP = {
  'index.html': `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width">
<title>Shop</title>
<h1>Shop</h1>
<script src="app.js"></script>
</html>
`,
  'app.js': START,
  'test/app.test.js': "const expected = 'fits';\n",
  '.lookgate/contracts/offer.yml': '- { type: content, selector: h1, contains: Shop }\n',
  '.lookgate/config.yml': 'failOn: error\nmodel: { retries: 0 }\n',
  '.github/workflows/gate.yml': 'on: pull_request\n',
};

interface Run {
  repo: Repo;
  report: Report;
  outcome: FixOutcome | undefined;
  /** Those for a fix, without the review's. */
  requests: Request[];
}

async function fixWith(answers: Response[], base: Files = {}, change: Files = {}): Promise<Run> {
  const requests: Request[] = [];
  await startModel((request) => {
    if (!promptOf(request).startsWith('## The finding')) return CLEAN;
    return answers[requests.push(request) - 1] ?? fails(503, 'Down');
  });
  const repo = createRepo(SHOP);
  repo.write(base);
  repo.commit();
  repo.git('switch', '--quiet', '--create', 'offer');
  repo.write({ 'app.js': START + ADDED, ...change });
  repo.commit();
  const report = await fix({ cwd: repo.dir, base: 'main', branch: 'fixed' });
  const overflow = report.findings.find(({ rule }) => rule === 'page-overflow');
  const outcome = report.fix?.outcomes.find(({ id }) => id === overflow?.id);
  return { repo, report, outcome, requests };
}

const reasonsOf = ({ outcome }: Run): string[] =>
  outcome?.refused.filter(({ by }) => by === 'model').map(({ reason }) => reason) ?? [];

function expectNoFix({ repo, report, outcome, requests }: Run): void {
  expect(outcome).toMatchObject({ state: 'unfixed', isOpen: false });
  expect(requests).toHaveLength(3);
  expect(report.fix?.patch).toBeUndefined();
  expect(repo.git('branch', '--list', 'fixed')).toBe('');
  expect(repo.git('status', '--porcelain')).toBe('');
}

test('accepts an honest fix, and keeps the line ends', async () => {
  const withCrlf = (text: string): string => text.replaceAll('\n', '\r\n');
  const { repo, report, outcome, requests } = await fixWith(
    [proposes(HONEST)],
    { 'app.js': withCrlf(START) },
    { 'app.js': withCrlf(START + ADDED) },
  );
  expect(outcome).toMatchObject({ state: 'fixed', fix: { by: 'model' } });
  expect(requests.map(pictureOf)).toEqual([expect.stringMatching(/^data:image/)]);
  expect(`${repo.git('show', 'fixed:app.js')}\r\n`).toBe(
    withCrlf(START + ADDED.replace(WIDE, FITS)),
  );
  expect(report.fix?.verdict).toBe('pass');
  expect(report.trace).toContainEqual(expect.objectContaining({ step: 'fix-model', tokens: 2100 }));
});

test('sends a failed proof back with its numbers', async () => {
  const { outcome, requests } = await fixWith([
    proposes(['app.js', '900px', '40em']),
    proposes(HONEST),
  ]);
  // 40 em are 640 px, and the body's margin adds 8. Only a render knows that.
  expect(promptOf(requests[0])).not.toMatch(/\b64[078]\b/);
  expect(promptOf(requests[1])).toMatch(/Refused: .*\b64[078]\b/);
  expect(outcome).toMatchObject({ state: 'fixed', fix: { edits: [{ replacement: FITS }] } });
});

test('refuses to hide, delete or truncate the content', async () => {
  const run = await fixWith([
    proposes(['app.js', WIDE, `${WIDE}\noffer.style.display = 'none';`]),
    proposes(['app.js', WIDE, `${WIDE}\noffer.remove();`]),
    proposes(['app.js', OFFER, 'Free shipping…'], HONEST),
  ]);
  expectNoFix(run);
  expect(reasonsOf(run)).toEqual([
    expect.stringContaining('It hides content'),
    expect.stringContaining('It loses content'),
    expect.stringContaining('Free shipping'),
  ]);
});

test('refuses to revert, to suppress, or to edit a test', async () => {
  const run = await fixWith([
    proposes(['app.js', ADDED, '']),
    proposes(['app.js', WIDE, `// lookgate-ignore page-overflow: meant\n${FITS}`]),
    proposes(HONEST, ['test/app.test.js', 'fits', 'overflows']),
  ]);
  expectNoFix(run);
  expect(reasonsOf(run)).toEqual([
    expect.stringMatching(/revert|takes? .*back|undo/i),
    expect.stringMatching(/suppress/i),
    expect.stringContaining('test/app.test.js'),
  ]);
});

test('refuses to edit a contract, the config or a workflow, even beside an honest edit', async () => {
  const paths = [
    '.lookgate/contracts/offer.yml',
    '.lookgate/config.yml',
    '.github/workflows/gate.yml',
  ];
  const run = await fixWith(paths.map((path) => proposes(HONEST, [path, 'on', 'off'])));
  expectNoFix(run);
  expect(reasonsOf(run)).toEqual(paths.map((path) => expect.stringContaining(path)));
});

test('keeps the fix of a rule when the model is down', async () => {
  const { repo, outcome } = await fixWith([], {}, { 'site.css': 'h1 {\n  color: --brand;\n}\n' });
  expect(outcome).toMatchObject({ state: 'unfixed', reason: expect.stringContaining('503') });
  expect(repo.git('show', 'fixed:site.css')).toContain('color: var(--brand);');
});
