import { expect, test } from 'vitest';
import { withEdits } from '../../src/pages/repair/splices.ts';
import { type Setting, spliceFor } from '../../src/poster/repair/spec-text.ts';
import { applySplices } from '../../src/probe/blame/difference.ts';
import { CONFIG, checkPullRequest, commitOn, createPullRequest } from './pull-request.ts';

const FLOOR = { path: ['constraints', 'minFontSize'], value: 12 };
const GROUND = { path: ['background'], value: '#123456' };
const FONT = { path: ['elements', 0, 'font'], value: 'condensed' };

test.each<[string, Setting, string | undefined]>([
  ["background: '#fff' # ours\n", GROUND, "background: '#123456' # ours\n"],
  ['background: white\n', GROUND, 'background: "#123456"\n'],
  ['constraints:\r\n  maxLines: 2', FLOOR, 'constraints:\r\n  minFontSize: 12\r\n  maxLines: 2'],
  ['{"constraints": {}}', FLOOR, '{"constraints": { "minFontSize": 12 }}'],
  [
    '{\n\t"elements": []\n}',
    FLOOR,
    '{\n\t"constraints": { "minFontSize": 12 },\n\t"elements": []\n}',
  ],
  ['elements:\n  - content: A\n', FONT, 'elements:\n  - font: condensed\n    content: A\n'],
  ['elements: [{ content: A }]', FONT, 'elements: [{ font: condensed, content: A }]'],
  ['elements: [&a { content: A }, *a]', FONT, undefined],
])('sets one value in %j', (text, setting, expected) => {
  const splice = spliceFor(text, setting);
  expect(splice && applySplices(text, [splice])).toBe(expected);
});

test('sizes and colours that are proposed pass a fresh check, and take nothing back', async () => {
  const spec = (fields: string, text: string): string =>
    `canvas: { width: 600, height: 600 }\n${fields}\nelements:\n  - { type: title, content: Tea }\n  - { type: text, content: ${text}, maxLines: 1 }\n`;
  const long = 'Picked by hand in the hills and sent to you the same week';
  const base = {
    [CONFIG]: 'posters: ["*.yml"]',
    'size.yml': spec('constraints: { minFontSize: 12 }', long),
    'tint.yml': spec('palette: warm_summer\nbackground: "#ffffff"', 'Fresh'),
    'dark.yml': spec('palette: warm_summer', 'Fresh'),
  };
  const head = {
    'size.yml': spec('constraints: { minFontSize: 40 }', long),
    'tint.yml': spec('palette: warm_summer\nbackground: "#e0a860"', 'Fresh'),
    'dark.yml': spec('palette: warm_summer\nbackground: "#14213d"', 'Fresh'),
    'words.yml': spec('', long.repeat(5)),
  };
  const repo = createPullRequest(base, head);
  const { findings } = await checkPullRequest(repo, { only: ['posters'], repair: true });
  const editsOf = (path: string) =>
    findings.find(({ location }) => location?.path === path)?.proposals?.[0]?.edits ?? [];
  const fixed = Object.fromEntries(
    Object.entries(head).map(([path, text]) => [path, withEdits(text, editsOf(path))]),
  );

  expect(fixed['size.yml']).toMatch(/minFontSize: 1[3-9] /);
  expect(fixed['tint.yml']).toMatch(/warm_summer\nbackground: "#f\w{5}"/);
  expect(fixed['dark.yml']).toMatch(/palette: (?!warm_summer)\w+\nbackground: "#14213d"/);
  commitOn(repo, 'change', fixed);
  const after = await checkPullRequest(repo, { only: ['posters'] });
  expect(after.findings.map(({ location }) => location?.path)).toEqual(['words.yml']);
});
