import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { type GenerateOptions, generate } from '../../src/gate/generate.ts';
import { findDropped, outlineOf, readBrief } from '../../src/poster/generate/brief.ts';
import { lookgate } from '../cli/lookgate.ts';
import { fails, says, setEnv, startModel } from '../model/support.ts';
import { createRepo } from '../support/repo.ts';
import { startServer } from '../support/server.ts';

const BRIEF = 'A poster for our bakery: "Fresh bread" at $4.50';
const TITLE = { type: 'title', content: 'Fresh bread' };
const PRICE = { type: 'price', content: '$4.50' };

const specOf = (...elements: object[]) => ({ canvas: { width: 600, height: 800 }, elements });
const GOOD = specOf(TITLE, PRICE);

const pageOf = (body: string): string =>
  `<!doctype html><html lang="en"><head><meta name="viewport" content="width=device-width"></head><body><h1>Fresh bread</h1><p>$4.50</p>${body}</body></html>`;

async function run(answers: unknown[], options: Partial<GenerateOptions> = {}) {
  const { dir } = createRepo({});
  const requests = await startModel((_, index) => says(answers[index] ?? 'Sorry.'));
  const report = await generate({ brief: BRIEF, cwd: dir, ...options });
  const out = join(dir, '.lookgate/out');
  const read = (path: string): string => readFileSync(join(out, 'generated', path), 'utf8');
  const feedback = requests.map(({ body }) => body.messages.at(-1)?.content).slice(1);
  return { report, requests, feedback, out, read };
}

describe('a brief', () => {
  test.each([
    ["Joe's and Ann's 'Big day', €1.299,00.", ['Big day'], ['€1.299,00']],
    ['A 12" or 14" pizza, "Hot now", 9 € or 12 EUR', ['Hot now'], ['9 €', '12 EUR']],
    ['海报：「春季新茶」只要99元', ['春季新茶'], ['99元']],
    ['2 $5 coffees for 3 kids, with "cup.png"', [], ['$5']],
  ])('%s', (text, quotes, prices) => {
    expect(readBrief(text)).toMatchObject({ quotes, prices });
  });

  test('is not met by another price that starts alike', () => {
    const brief = readBrief('"Tea time" for $4');
    expect(findDropped(brief, ['TEA', 'TIME', 'Only $4!'])).toEqual([]);
    expect(findDropped(brief, ['Tea', '$45', '$4.50'])).toHaveLength(2);
  });

  test('with no quotation gives its first clause as the title', () => {
    expect(outlineOf(readBrief('Make a poster for jazz night, Friday, $12.50'))).toEqual({
      title: 'Jazz night',
      lines: ['Friday, $12.50'],
      prices: [],
    });
  });
});

test('measurements go back until a poster passes with the price that was asked for', async () => {
  const crowded = specOf(TITLE, PRICE, { type: 'text', content: 'word '.repeat(200), maxLines: 1 });
  const { report, feedback, out, read } = await run([crowded, specOf(TITLE), GOOD]);
  expect(feedback[0]).toMatch(/(no-space|too-many-lines).*"fontSize"/s);
  expect(feedback[1]).toContain('“$4.50” is missing');
  expect(report).toMatchObject({ verdict: 'pass', findings: [], posters: [{ status: 'success' }] });
  expect(report.trace[0]?.tokens).toBe(6300);
  expect(JSON.parse(read('poster.json'))).toEqual(GOOD);
  expect(JSON.parse(read('attempt-1/report.json')).verdict).toBe('fail');
  expect(existsSync(join(out, 'posters/poster.png'))).toBe(true);
});

test('prose, a fence and a bad spec use up the attempts, and the fallback is degraded', async () => {
  const fenced = `\`\`\`json\n${JSON.stringify(GOOD)}\n\`\`\``;
  const answers = ['Here you go!', fenced, { ...GOOD, palette: 'nope' }, GOOD];
  const { report, feedback, read } = await run(answers);
  expect(feedback).toEqual([expect.stringContaining('one JSON'), expect.stringContaining('fence')]);
  expect(read('attempt-3/feedback.txt')).toContain('unknown palette "nope"');
  expect(report).toMatchObject({ verdict: 'pass', findings: [{ rule: 'degraded' }] });
  expect(JSON.parse(read('poster.json')).elements).toEqual([TITLE, PRICE]);
});

test('a spec names no file of its own choice, and none outside the project', async () => {
  const withImage = (source: string) => specOf(TITLE, PRICE, { type: 'image', source });
  const answers = [withImage('private.png'), withImage('../a.png'), GOOD];
  const { feedback } = await run(answers, { brief: `${BRIEF}, with ../a.png` });
  expect(feedback[0]).toContain('does not name the file private.png');
  expect(feedback[1]).toContain('outside the project');
});

test('nothing is delivered when the fallback does not pass either', async () => {
  const { report, out } = await run([], { brief: `"${'Much too long. '.repeat(130)}"` });
  expect(report.verdict).toBe('incomplete');
  expect(report.posters).toBeUndefined();
  expect(readdirSync(join(out, 'generated')).sort().join(' ')).toBe(
    '.gitignore attempt-1 attempt-2 attempt-3 fallback',
  );
});

test("a run that fails leaves no earlier run's picture", async () => {
  const { out } = await run([GOOD]);
  await startModel(() => fails(401, 'Incorrect API key'));
  await generate({ brief: BRIEF, cwd: createRepo({}).dir, out });
  expect(readdirSync(join(out, 'posters'))).toEqual([]);
});

test('a price that CSS hides is missing, and one that fades in far below is not', async () => {
  const styled = (css: string): string => pageOf(`<style>${css}</style>`);
  const answers = [
    styled('@media (max-width: 500px) { p { display: none } }'),
    styled(
      'p { position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0) }',
    ),
    styled(
      'p { margin-top: 1500px; opacity: 0; animation: in 0.3s forwards } @keyframes in { to { opacity: 1 } }',
    ).replace('$4.50', '$4.50<br>8 loaves'),
  ];
  const { report, feedback } = await run(answers, { kind: 'page' });
  expect(feedback).toEqual(Array(2).fill(expect.stringContaining('“$4.50” is missing')));
  expect(report).toMatchObject({ verdict: 'pass', findings: [] });
});

test('vision looks once, at what passed, and only warns', async () => {
  const remarks = [{ problem: 'The price is timid.', advice: 'Enlarge it.' }];
  const { report, requests } = await run(['No.', GOOD, { remarks }], { vision: true });
  const looks = requests.map(({ body }) => JSON.stringify(body).includes('data:image/jpeg'));
  expect(looks).toEqual([false, false, true]);
  expect(report.verdict).toBe('pass');
  expect(report.findings).toMatchObject([{ rule: 'vision', severity: 'warning' }]);
});

test('a page is scanned until it passes, and reaches no other origin', async () => {
  const asked: unknown[] = [];
  const origin = await startServer((request, response) => {
    asked.push(request.url);
    response.end();
  });
  const calls = `<script>fetch('${origin}/data'); new WebSocket('${origin}/socket')</script>`;
  const answers = [
    pageOf(`<img src="${origin}/a.png">`),
    pageOf(`<p style="width: 900px; background: #eee">Baked at dawn</p>${calls}`),
    pageOf('<p>Baked at dawn</p>'),
    { remarks: [] },
  ];
  const { report, feedback, read } = await run(answers, { kind: 'page', vision: true });
  expect(feedback[0]).toContain(`loads ${origin}/a.png`);
  expect(feedback[1]).toContain('page-overflow');
  expect(report).toMatchObject({ verdict: 'pass', findings: [] });
  expect(read('index.html')).toContain('<p>Baked at dawn</p>');
  expect(asked).toEqual([]);
});

test("the command marks a fallback page as degraded, and the brief's markup stays text", async () => {
  const repo = createRepo({});
  await startModel(() => says('I would rather not.'));
  const args = ['generate', '"<b>Sale</b>" at $3', '--kind', 'page'];
  const { stdout, exitCode } = await lookgate(args, { cwd: repo.dir });
  expect({ stdout, exitCode }).toEqual({ stdout: expect.stringMatching('degraded'), exitCode: 0 });
  const page = readFileSync(join(repo.dir, '.lookgate/out/generated/index.html'), 'utf8');
  expect(page).toContain('&lt;b&gt;Sale');
});

test('with no model it says how to set one, and a refused key is a plain failure', async () => {
  const { dir: cwd } = createRepo({});
  setEnv({ LOOKGATE_MODEL: '' });
  await expect(generate({ brief: BRIEF, cwd })).rejects.toThrow('Set LOOKGATE_MODEL');
  await startModel(() => fails(401, 'Incorrect API key'));
  expect(await generate({ brief: BRIEF, cwd })).toMatchObject({
    verdict: 'incomplete',
    coverage: [{ state: 'failed', reason: expect.stringContaining('refused the key') }],
  });
});
