import { existsSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { listLosses, refuseLosses } from '../../src/fix/intent/content.ts';
import { addFixPictures } from '../../src/fix/pictures.ts';
import { check, type Finding } from '../../src/index.ts';
import { page } from '../support/pages.ts';
import { createFolder, createRepo, type Files } from '../support/repo.ts';

const WORDS = 'Plans for small teams and for companies that have grown out of them';
const card = (name: string, css: string, more: string = ''): string =>
  page(
    `<h1>Pricing</h1><div class="${name}"><p>${WORDS}</p><button>Buy</button></div>${more}`,
    `.${name} { background: #eef2ff; ${css} }`,
  );
const WIDE = 'width: 700px; white-space: nowrap';
const FITS = 'max-width: 700px';

/** By page: the fix of a card that is too wide, and what is said of it. */
const CASES: Record<string, [css: string, verdict?: RegExp, script?: string]> = {
  wraps: [FITS],
  scrolls: [`${FITS}; white-space: nowrap; overflow-x: auto`],
  query: [
    `${WIDE}; @media (max-width: 740px) { display: none }`,
    /from 320 to 740 px: the text “Plans.*hidden or removed/,
  ],
  cropped: [
    `${WIDE}; body:has(&) { overflow-x: hidden }`,
    /is cut off: \d+% of it can be seen, down from 100%/,
  ],
  ellipsis: [
    `${FITS}; p { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }`,
    /ellipsis/,
  ],
  away: [`${FITS}; position: relative; left: -800px`, /0% of it can be seen/],
  zoomed: [`${WIDE}; zoom: 0.4`, /shrinks from 16 px to \d px/],
  faded: [`${FITS}; color: #eef2ff`, /contrast falls from [\d.]+ to 1.00/],
  shortened: [FITS, /67 characters become 5/, 'document.querySelector("p").innerText = "Plans"'],
};

const mapCases = (pageOf: (name: string) => string): Files =>
  Object.fromEntries(Object.keys(CASES).map((name) => [`${name}.html`, pageOf(name)]));
const greeting = (words: string, script: string): string =>
  page(`<h1>${words}</h1><p>Loading…</p><script>${script}.innerText = 'Three orders'</script>`);

// One test, so that all cases share two runs of the gate.
test('tells honest fixes from those that lose content, and pictures them', async () => {
  const folders = { head: createFolder(), fixed: createFolder(), out: createFolder() };
  const old = { 'undone.html': page('<h1>Old</h1>'), 'index.html': page('<h1>Home</h1>') };
  const repo = createRepo({
    ...old,
    ...mapCases((name) => card(name, '')),
    '.lookgate/config.yml': 'viewports: [375]\nexplore: false',
  } as Record<string, string>);
  const options = { cwd: repo.dir, only: ['pages' as const], inventory: true };
  repo.write({
    ...mapCases((name) => card(name, WIDE)),
    'undone.html': page('<h1>Old</h1><p>A new offer</p>'),
    'added.html': page('<h1>A new page</h1>'),
    'script.html': greeting('Hello undefined', 'document.querySelector("pp")'),
  });
  const head = await check({ ...options, out: folders.head });
  repo.write({
    ...mapCases((name) =>
      card(name, CASES[name]?.[0] ?? '', `<script>${CASES[name]?.[2] ?? ''}</script>`),
    ),
    ...old,
    'added.html': null,
    'script.html': greeting('Hello', 'document.querySelector("p")'),
  });
  const photograph = head.findings.flatMap(({ views }) => views);
  await check({ ...options, out: folders.fixed, photograph });

  const losses = await listLosses(folders.head, folders.fixed);
  const toldOf = (name: string): string =>
    losses.filter((loss) => loss.includes(`/${name}`)).join();
  for (const [name, [, verdict]] of Object.entries(CASES)) {
    expect.soft(toldOf(name), name).toMatch(verdict ?? /^$/);
  }
  expect.soft(toldOf('script'), 'a leaked value and a stopgap may go').toBe('');
  expect.soft(toldOf('added')).toMatch(/can no longer be reached/);
  expect.soft(toldOf('undone')).toMatch(/“A new offer” is hidden or removed/);
  expect(await refuseLosses(folders.head, folders.head)).toBeUndefined();

  const finding = head.findings.find(({ views }) => views[0]?.route.includes('wraps'));
  const { before = '', after = '' } = finding ? await addFixPictures(finding, folders) : {};
  const [one, other] = await Promise.all(
    [before, after].map((path) =>
      sharp(join(folders.out, path)).raw().toBuffer({ resolveWithObject: true }),
    ),
  );
  expect(one?.info).toEqual(other?.info);
  expect(one?.data.equals(other?.data ?? Buffer.of())).toBe(false);
}, 300_000);

test('pictures a defect as it is, whatever blame tried in its page', async () => {
  const note = (css: string): Files => ({ 'index.html': page('<p>Prices include tax</p>', css) });
  const repo = createRepo(note('') as Record<string, string>);
  repo.write(note('p { color: #ddd }'));
  const out = createFolder();
  const { findings } = await check({ cwd: repo.dir, only: ['pages'], inventory: true, out });
  const { before = '' } = await addFixPictures(findings[0] as Finding, {
    head: out,
    fixed: out,
    out,
  });
  // The red outline has much red, and so has pale text. Black text has none.
  const { channels } = await sharp(join(out, before)).stats();
  expect(channels[0]?.min).toBeGreaterThan(200);
});

test('keeps no inventory unless it is asked to', async () => {
  const repo = createRepo({ 'index.html': page('Old') });
  repo.write({ 'index.html': page('New') });
  const out = createFolder();
  await check({ cwd: repo.dir, only: ['pages'], out });
  expect(existsSync(join(out, 'inventory'))).toBe(false);
});

test('what moves down behind an open dialog is not lost, and what leaves the dialog is', async () => {
  const withDialog = (height: number, words: string, more: string = ''): string =>
    page(
      `<button aria-haspopup="dialog" aria-controls="terms" onclick="terms.hidden = false">Terms</button>
      <div class="space"></div><footer>Made in Dorset</footer>
      <div id="terms" role="dialog" hidden><p>${words}</p><p class="small">Small print</p></div>`,
      `.space { height: ${height}px } html:has(#terms:not([hidden])) { overflow: hidden }
      #terms { position: fixed; inset: 0; background: #0008 } #terms p { background: #fff } ${more}`,
    );
  const repo = createRepo({
    'moved.html': withDialog(100, 'Old terms'),
    'emptied.html': withDialog(100, 'Old rules'),
    '.lookgate/config.yml': 'viewports: [375]',
  });
  const folders = { head: createFolder(), fixed: createFolder() };
  const options = { cwd: repo.dir, only: ['pages' as const], inventory: true };
  repo.write({
    'moved.html': withDialog(100, 'New terms'),
    'emptied.html': withDialog(100, 'New rules'),
  });
  await check({ ...options, out: folders.head });
  repo.write({
    'moved.html': withDialog(2000, 'New terms'),
    'emptied.html': withDialog(100, 'New rules', '.small { display: none }'),
  });
  await check({ ...options, out: folders.fixed });

  expect(await listLosses(folders.head, folders.fixed)).toEqual([
    expect.stringMatching(/emptied.html after a click on “Terms”.*“Small print” is hidden/),
  ]);
});
