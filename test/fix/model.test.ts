import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { askForFixes, MAX_FINDINGS_ASKED } from '../../src/fix/model/ask.ts';
import type { Finding, FixOutcome, Report } from '../../src/report/schema.ts';
import { fails, says, setEnv, startModel } from '../model/support.ts';
import { createFolder, createRepo, type Files, type Repo, writeFiles } from '../support/repo.ts';
import { pictureOf, promptOf, proposes } from './model-support.ts';

const TOKEN = `ghp_${'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'}`;
const sheet = (width: number): string =>
  `/* ${TOKEN} */\r\n.plans {\r\n  width: ${width}px;\r\n}\r\n`;
const HONEST = proposes([
  'site.css',
  '.plans {\r\n  width: 612px;',
  '.plans {\r\n  max-width: 612px;',
]);
const HONEST_EDITS = [
  { path: 'site.css', line: 3, endLine: 3, replacement: '  max-width: 612px;' },
];
const PICTURE = 'images/00000000.png';

function finding(index = 0, path = 'site.css'): Finding {
  return {
    id: String(index).padStart(8, '0'),
    rule: 'page-overflow',
    severity: 'error',
    status: 'new',
    message: `Table ${index} is 612 px wide in a 375 px viewport`,
    advice: 'Let it shrink',
    location: { path, line: 3, endLine: 3 },
    edits: [],
    views: [
      { route: '/', widths: [[320, 611]], status: 'new', selector: '.plans', image: PICTURE },
    ],
  };
}

function open({ id }: Finding): FixOutcome {
  return { id, state: 'unfixed', refused: [], isOpen: true };
}

interface Round {
  repo: Repo;
  folder: string;
  ask(): Promise<Report>;
}

async function createRound(
  findings = [finding()],
  files: Files = {},
  rest: Partial<Report> = {},
): Promise<Round> {
  const repo = createRepo({ 'site.css': sheet(300), 'other.css': 'p { top: 0 }\n' });
  repo.write({ 'site.css': sheet(612), ...files });
  const report: Report = {
    schemaVersion: 1,
    verdict: 'fail',
    failOn: 'error',
    mode: 'gate',
    commits: { base: repo.git('rev-parse', 'HEAD'), head: 'working-tree', policy: 'working-tree' },
    findings,
    coverage: [],
    fix: { outcomes: findings.map(open), verdict: 'fail' },
    trace: [],
    ...rest,
  };
  const create = { width: 8, height: 8, channels: 3, background: 'red' } as const;
  const picture = await sharp({ create }).png().toBuffer();
  const folder = createFolder({ 'report.json': JSON.stringify(report), [PICTURE]: picture });
  return { repo, folder, ask: () => askForFixes({ cwd: repo.dir, base: 'main', folder }) };
}

const firstOutcome = (report: Report): FixOutcome | undefined => report.fix?.outcomes[0];

test('shows the finding, its picture, the source and the change, and stores the edits', async () => {
  const requests = await startModel(() => HONEST);
  const { ask, folder } = await createRound();
  const report = await ask();

  const prompt = promptOf(requests[0]);
  expect(prompt).toContain('612 px wide in a 375 px viewport');
  expect(prompt).toContain('320 to 611 px');
  expect(prompt).toContain('-  width: 300px;\n+  width: 612px;');
  expect(prompt).toContain('/* [masked secret] */\n.plans {');
  expect(prompt).not.toContain(TOKEN);
  expect(prompt).not.toContain('other.css');
  expect(pictureOf(requests[0])).toMatch(/^data:image\/jpeg;base64,/);
  expect(firstOutcome(report)?.untried).toEqual({
    by: 'model',
    summary: 'Let it fit',
    edits: HONEST_EDITS,
  });
  expect(report.trace).toMatchObject([{ step: 'fix-model', state: 'done', tokens: 2100 }]);
  expect(JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'))).toEqual(report);
});

test('sends prose, a patch and another file back, and stops after three', async () => {
  const answers = [
    says('Use max-width.'),
    says('--- a/site.css\n+++ b/site.css\n@@ -3 +3 @@\n-a {}\n+b {}'),
    proposes(['other.css', 'top: 0', 'top: 1px']),
  ];
  const requests = await startModel((_, index) => answers[index] ?? HONEST);
  const outcome = firstOutcome(await (await createRound()).ask());
  expect(requests).toHaveLength(3);
  expect(promptOf(requests[2])).toMatch(/not one JSON object.*is a patch/s);
  expect(outcome).toMatchObject({ isOpen: false, refused: { length: 3 } });
  expect(outcome?.untried).toBeUndefined();
  expect(outcome?.reason).toContain('other.css is not one of the files in question');
});

test('spares a proof of edits that were refused before', async () => {
  const refused = [
    { by: 'search' as const, summary: 'Cap it', edits: HONEST_EDITS, reason: '7 px' },
  ];
  const outcomes = [{ ...open(finding()), refused }];
  const other = proposes(['site.css', '612px', 'min(612px, 100%)']);
  await startModel((_, index) => (index === 0 ? HONEST : other));
  const round = await createRound([finding()], {}, { fix: { outcomes, verdict: 'fail' } });
  expect(firstOutcome(await round.ask())).toMatchObject({
    refused: [{ by: 'search' }, { by: 'model', reason: '7 px' }],
    untried: { edits: [{ replacement: '  width: min(612px, 100%);' }] },
  });
});

test('takes no for an answer', async () => {
  const requests = await startModel(() => says({ summary: 'The server is wrong.', edits: [] }));
  const outcome = firstOutcome(await (await createRound()).ask());
  expect(outcome?.reason).toBe('The model offered no fix. The server is wrong.');
  expect(requests).toHaveLength(1);
});

test.each([400, 404, 500])('asks without the picture where that brings a %i', async (status) => {
  await startModel((request) => (pictureOf(request) ? fails(status, 'No image input') : HONEST));
  expect(firstOutcome(await (await createRound()).ask())?.untried?.edits).toEqual(HONEST_EDITS);
});

test('a model that fails on one finding loses no other', async () => {
  await startModel((request) =>
    promptOf(request).includes('Table 0') ? fails(503, 'Down') : HONEST,
  );
  const report = await (await createRound([finding(0), finding(1)])).ask();
  expect(report.fix?.outcomes).toMatchObject([
    { isOpen: false, reason: expect.stringMatching(/could not be asked.*503/) },
    { untried: { edits: HONEST_EDITS } },
  ]);
});

test('asks model.command, in text alone', async () => {
  const answer = { edits: [{ path: 'site.css', find: 'width', replace: 'max-width' }] };
  const script = `const prompt = require('fs').readFileSync(0, 'utf8');
    if (prompt.includes('width: 612px')) console.log('Here:', ${JSON.stringify(JSON.stringify(answer))});`;
  const config = JSON.stringify({ model: { command: [process.execPath, '-e', script] } });
  const round = await createRound([finding()], { '.lookgate/config.yml': config });
  expect(firstOutcome(await round.ask())?.untried?.edits).toEqual(HONEST_EDITS);
});

test('says so where no model is set', async () => {
  setEnv({ LOOKGATE_MODEL: '' });
  expect(firstOutcome(await (await createRound()).ask())).toMatchObject({
    isOpen: false,
    reason: expect.stringContaining('No model is set'),
  });
});

test('a forged folder reaches no file outside git', async () => {
  const requests = await startModel(() => HONEST);
  const outside = join(createFolder({ 'private.txt': 'private' }), 'private.txt');
  const paths = ['ignored.css', 'link.css', '.git/config'];
  const findings = paths.map((path, index) => ({ ...finding(index, path), views: [] }));
  const round = await createRound(findings, {
    '.gitignore': 'ignored.css',
    'ignored.css': 'private',
  });
  symlinkSync(outside, join(round.repo.dir, 'link.css'));
  symlinkSync(outside, join(round.folder, 'report.html'));
  await round.ask();
  expect(requests.map(promptOf).join()).not.toMatch(/private|repositoryformatversion/);
  expect(readFileSync(outside, 'utf8')).toBe('private');
});

test('a forged folder cannot spend without bound', async () => {
  const requests = await startModel(() => HONEST);
  const message = 'word '.repeat(20_000);
  const findings = Array.from({ length: 100 }, (_, index) => ({ ...finding(index), message }));
  const report = await (await createRound(findings)).ask();
  expect(requests).toHaveLength(MAX_FINDINGS_ASKED);
  expect(promptOf(requests[0]).length).toBeLessThan(6000);
  expect(report.fix?.outcomes.filter(({ isOpen }) => isOpen)).toEqual([]);
});

test('the rounds of a fix share one budget', async () => {
  const requests = await startModel(() => HONEST);
  const trace = [{ step: 'fix-model', state: 'done' as const, ms: 1, tokens: 9900 }];
  const round = await createRound([finding()], {}, { trace });
  writeFiles(round.repo.dir, { '.lookgate/config.yml': 'model: { budget: { tokens: 10000 } }' });
  expect(firstOutcome(await round.ask())?.reason).toContain('model.budget.tokens ran out');
  expect(requests).toEqual([]);
});
