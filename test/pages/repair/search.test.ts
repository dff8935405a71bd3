import { expect, test } from 'vitest';
import { applyEdits } from '../../../src/fix/edits.ts';
import { check } from '../../../src/index.ts';
import { createRepo } from '../../support/repo.ts';

const CONFIG = 'rules: { visual-change: off }\nviewports: [375, 1280]';
const pageOf = (body: string, sheet: string): string => `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Shop</title>
<link rel="stylesheet" href="${sheet}"></head>
<body>
${body}
</body></html>
`;
const BODY = 'body {\n\tfont: 16px/1.4 Arial, sans-serif;\n}\n';
const PLANS = `${BODY}\n.plans {\n\tbackground: #eee;\n}\n`;
const NOTE = `${BODY}\n.note {\n\tbackground: #eee;\n}\n`;
const TAGS = `${BODY}.tags { display: flex; gap: 8px }\n.tags b { padding: 0 40px; background: #eee }\n`;
const tags = (words: string): string =>
  pageOf(`<p class="tags">${words.replace(/\w+/g, '<b>$&</b>')}</p>`, 'tags.css');

test('each defect gets the edit that a developer would write, and never its undoing', async () => {
  const base = {
    'plans.html': pageOf('<div class="plans">Plans</div>', 'plans.css'),
    'plans.css': PLANS,
    'note.html': pageOf(
      '<p class="note">Thrown by hand in Dorset, glazed in oatmeal, and fired twice in a kiln</p>',
      'note.css',
    ),
    'note.css': NOTE,
    'tags.html': tags('Mugs Jugs'),
    'tags.css': TAGS,
  };
  const head = {
    ...base,
    'plans.css': PLANS.replace('\tbackground', '\twidth: 612px;\n\tbackground'),
    'note.css': NOTE.replace('#eee;\n', '#eee;\n\twhite-space: nowrap;\n'),
    'tags.html': tags('Mugs Jugs Bowls Plates Vases'),
  };
  const repo = createRepo({ ...base, '.lookgate/config.yml': CONFIG });
  repo.write(head);
  const { findings } = await check({ cwd: repo.dir, only: ['pages'], repair: true });

  const repaired = (route: string, path: keyof typeof head): string => {
    const finding = findings.find(({ views }) => views[0]?.route.startsWith(route));
    const edits = finding?.proposals?.[0]?.edits ?? [];
    expect(edits.map((edit) => edit.path)).toEqual([path]);
    return applyEdits(Buffer.from(head[path]), edits).toString();
  };
  expect(repaired('/plans', 'plans.css')).toBe(head['plans.css'].replace('width', 'max-width'));
  // With wrapping alone, the last tag would be an orphan at some widths.
  const wrapping = '{\n  .tags { flex-wrap: wrap }\n  .tags > * { flex-grow: 1 }\n}';
  expect(repaired('/tags', 'tags.css').replace(/\d+px\)/, 'N)')).toBe(
    TAGS.replace('8px }', `8px }\n@media (max-width: N) ${wrapping}`),
  );
  expect(repaired('/note', 'note.css').replace(/\d+px\)/, 'N)')).toBe(
    `${NOTE}\n@media (min-width: N) {\n\t.note {\n\t\twhite-space: nowrap;\n\t}\n}\n`,
  );
  const undone = findings.find(({ location }) => location?.path === 'plans.css');
  expect(undone?.remedy).toMatchObject({ by: 'undo', isProved: false });
});

test('a minified line that the author edited is mended, and displaced text gets no new colour', async () => {
  const filler = Array.from({ length: 80 }, (_, index) => `.unused-${index}{color:red}`).join('');
  const sheet = `body{background:#234;font:16px/20px Arial}${filler}.head{background:#fff;color:#123}\n`;
  const lines = '<div>Mugs</div><div>Jugs</div><div class="last">Bowls</div>';
  const repo = createRepo({
    'index.html': pageOf(`<div class="head">${lines}</div>`, 'site.css'),
    'site.css': sheet,
    '.lookgate/config.yml': CONFIG,
  });
  repo.write({ 'site.css': sheet.replace('.head{', '.head{height:30px;') });
  const { findings } = await check({ cwd: repo.dir, only: ['pages'], repair: true });

  expect(findings.map(({ rule }) => rule)).toContain('low-contrast');
  const best = findings.flatMap(({ proposals }) => proposals?.[0]?.edits ?? []);
  expect(best.map(({ replacement }) => replacement.split('.head')[1])).toEqual([
    '{min-height:30px;background:#fff;color:#123}',
  ]);
});

test('a rounded share, a parked link, a cap and a darker ground are mended as they were meant', async () => {
  const sheets = {
    row: `${BODY}.row { display: flex; flex-wrap: wrap }\n.row b { width: 16%; background: #eee }\n`,
    skip: `${BODY}.skip { color: #00e }\n`,
    cap: `${BODY}.cap { display: inline-block; overflow: hidden; white-space: nowrap }\n`,
    panel: `${BODY}.panel { color: #666; background: #fff }\na { color: #36c }\n`,
  };
  const repo = createRepo({
    'row.html': pageOf(`<p class="row">${'<b>Mug</b>'.repeat(6)}</p>`, 'row.css'),
    'skip.html': pageOf('<a class="skip" href="#top">Skip</a><p>Mugs</p>', 'skip.css').replace(
      'lang="en"',
      'dir="rtl"',
    ),
    'cap.html': pageOf('<p class="cap">Thrown by hand in Dorset</p>', 'cap.css'),
    'panel.html': pageOf(
      '<div class="panel"><p>Mugs</p><p>Jugs</p><a href="#top">Bowls</a></div>',
      'panel.css',
    ),
    ...Object.fromEntries(Object.entries(sheets).map(([name, text]) => [`${name}.css`, text])),
    '.lookgate/config.yml': CONFIG,
  });
  repo.write({
    'row.css': sheets.row.replace('16%', '16.7%'),
    'skip.css': sheets.skip.replace(' }', '; position: absolute; left: -9999px }'),
    'cap.css': sheets.cap.replace(' }', '; max-width: 6rem }'),
    'panel.css': sheets.panel.replace('#fff', '#6b7f94'),
  });
  const { findings } = await check({ cwd: repo.dir, only: ['pages'], repair: true });

  const written = (path: string): string =>
    findings
      .flatMap(({ proposals }) => proposals?.[0]?.edits ?? [])
      .filter((edit) => edit.path === path)
      .map(({ replacement }) => replacement)
      .join('\n');
  expect(written('row.css')).toContain('width: calc(100% / 6)');
  expect(written('skip.css')).toContain('position: absolute; inset-inline-start: -9999px');
  expect(written('cap.css')).toContain('white-space: normal; max-width: 6rem');
  expect(written('panel.css')).toMatch(/\.panel, \.panel > a \{ color: #\w+ \}/);
  expect(written('panel.css')).not.toMatch(/background: (?!#6b7f94)/);
});
