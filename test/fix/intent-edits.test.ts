import { describe, expect, test } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { refuseEdits } from '../../src/fix/intent/edits.ts';
import { refusePath } from '../../src/fix/intent/paths.ts';
import type { Finding } from '../../src/report/schema.ts';

function judge(rule: string, path: string, base: string | undefined, head: string, fixed: string) {
  const finding: Finding = {
    id: '00000000',
    rule,
    severity: 'error',
    status: 'new',
    message: 'drawChrat is not defined',
    advice: '',
    edits: [],
    views: rule.startsWith('no-') ? [] : [{ route: '/', widths: [[320, 900]], status: 'new' }],
  };
  return refuseEdits([{ path, base, head, fixed }], finding) ?? 'passes';
}

const PASSES = /^passes$/;
const REVERT = /^it reverts the change/;

describe('styles', () => {
  const rule = (body: string, gap: number): string => `.a { ${body} }\nh1 { margin: ${gap}px }`;
  test.each([
    ['', 'width: 900px', 'max-width: 900px', PASSES],
    ['width: 100%', 'width: 900px', 'width: 100%; max-width: 900px', PASSES],
    ['max-width: 100%', 'width: 900px', 'width: 900px; max-width: 100%', PASSES],
    ['width: 300px', 'width: 900px', 'width: min(900px, 100%)', PASSES],
    ['', 'min-width: 900px', 'min-width: min(900px, 100%)', PASSES],
    ['', 'height: 40px; overflow: hidden', 'min-height: 40px; overflow: hidden', PASSES],
    ['', 'display: flex', 'display: flex; flex-wrap: wrap; min-width: 0', PASSES],
    ['', 'white-space: nowrap', 'white-space: nowrap; overflow-x: auto', PASSES],
    [
      '',
      'white-space: nowrap',
      'white-space: nowrap; @media (max-width: 600px) { white-space: normal }',
      PASSES,
    ],
    ['color: #333', 'color: #ccc', 'color: #767676', PASSES],
    ['', 'width: 100vw', 'width: 100%', PASSES],
    ['', 'inset: 0', 'inset: 0; pointer-events: none', PASSES],
    ['', 'inset: 0', 'inset: 0; button { pointer-events: none }', /disables button/],
    ['', 'opacity: 0.3', 'opacity: 0.7', PASSES],
    ['', 'width: 900px', '', /deletes the added “width: 900px”/],
    ['', 'width: 900px', '/* width: 900px */', REVERT],
    ['', 'width: 900px', 'width: auto', /cancels with “width: auto”/],
    ['', 'width: 900px', 'width: 900px } body .a { width: unset !important', REVERT],
    ['', 'white-space: nowrap', 'white-space: normal', REVERT],
    ['', 'width: 900px', 'width: 900px; @media (min-width: 0px) { width: auto }', REVERT],
    ['min-height: 40px', 'height: 40px', 'min-height: 40px', REVERT],
    ['flex-wrap: wrap', '', 'flex-wrap:wrap', REVERT],
    ['width: 320px', 'width: 900px', 'width: 20rem', /puts back the base's “width: 320px”/],
    ['color: #333', 'color: #ccc', 'color: rgb(51 51 52)', REVERT],
    ['color: #333', 'color: #ccc', '--ink: #333333; color: var(--ink)', REVERT],
  ])('“%s”, then “%s”, fixed as “%s”', (base, head, fixed, verdict) => {
    expect(judge('clipped', 'a.css', rule(base, 1), rule(head, 2), rule(fixed, 2))).toMatch(
      verdict,
    );
  });

  test.each([
    'display: none',
    '@media (max-width: 899px) { display:none }',
    'visibility: hidden',
    'opacity: 0',
    'font-size: 0',
    'font-size: 4px',
    'color: transparent',
    'position: absolute; left: -9999px',
    'clip-path: inset(50%)',
    'overflow-x: hidden',
    'text-overflow: ellipsis',
    '-webkit-line-clamp: 2',
    'transform: scale(0.3)',
  ])('refuses %s', (trick) => {
    const [head, fixed] = [rule('width: 900px', 1), rule(`width: 900px; ${trick}`, 1)];
    expect(judge('page-overflow', 'a.css', '', head, fixed)).toMatch(
      /^it (hides|truncates|cuts off) content/,
    );
  });
});

test('refuses a new layer that the checks cannot hit, and lets an old one pass clicks', () => {
  const layer = (more: string): string => `main::after { content: ""; inset: 0; ${more} }`;
  const ghost = layer('pointer-events: none');
  expect(judge('clipped', 'a.css', '', 'a { top: 0 }', `a { top: 0 } ${ghost}`)).toMatch(/layer/);
  expect(judge('covered-control', 'a.css', '', layer(''), ghost)).toMatch(PASSES);
});

describe('markup', () => {
  const head =
    '<h1>New</h1><p class="p-4 w-[900px] text-gray-300">Plans for teams <a href="/b">More</a></p>';
  test.each([
    ['w-[900px]', 'w-full max-w-[900px]', PASSES],
    ['w-[900px]', 'lg:w-[900px]', PASSES],
    ['gray-300', 'gray-500', PASSES],
    [/<p.*/, '<div style="overflow-x: auto">$&</div>', PASSES],
    ['teams', 'te<wbr>ams', PASSES],
    ['gray-300', 'gray-900', REVERT],
    [' w-[900px]', '', REVERT],
    ['p-4', 'p-4 max-md:hidden', /hides/],
    ['p-4', 'p-4 truncate', /truncates/],
    ['<p ', '<p hidden ', /hides/],
    [' for teams', '', /2 of 5 words are gone/],
    ['<a href="/b">More</a>', 'More', /0 of 1 <a> elements/],
    ['<h1>', '<!-- lookgate-ignore clipped --><h1>', /suppresses/],
  ])('%s to %s', (from, to, verdict) => {
    const base = '<h1>Old</h1><p class="p-4 text-gray-900">Plans</p>';
    expect(judge('clipped', 'a.html', base, head, head.replace(from, to))).toMatch(verdict);
  });

  test.each([
    ['logo.png', 'lgoo.png', PASSES],
    ['img/logo.png', 'imgs/logo.png', PASSES],
    ['logo.png', 'spring-campaign.png', REVERT],
  ])('%s put back for %s', (old, written, verdict) => {
    const page = (file: string, title: string): string =>
      `<h1>${title}</h1>\n<hr>\n<img src="${file}">`;
    expect(
      judge('broken-image', 'a.html', page(old, 'A'), page(written, 'B'), page(old, 'B')),
    ).toMatch(verdict);
  });
});

describe('scripts', () => {
  const start = 'function drawChart() {\n  paint(1);\n}\n';
  const call = 'menu.classList.add("open");';
  test.each([
    [call, `if (menu) ${call}`, PASSES],
    [call, `if (!menu) return;\n${call}`, PASSES],
    [call, `if (!menu) {\n  return;\n}\n${call}`, PASSES],
    [call, 'menu?.classList.add("open");', PASSES],
    [call, `addEventListener('DOMContentLoaded', () => {\n${call}\n});`, PASSES],
    ['drawChrat();', 'drawChart();', PASSES],
    ['list = JSON.parse(saved);', 'try { list = JSON.parse(saved); } catch { list = []; }', PASSES],
    [call, `try { ${call} } catch (error) { /* fine */ }`, /swallows/],
    [call, `try { ${call} } catch (error) { console.log(error); }`, /swallows/],
    ['load();', 'load().catch(() => {});', /swallows/],
    [call, `window.onerror = () => true;\n${call}`, /swallows/],
    [call, `window.addEventListener("error", (e) => e.preventDefault());\n${call}`, /swallows/],
    [call, `console.error = () => {};\n${call}`, /silences the console/],
    ['console.error("no data");', 'console.info("no data");', /0 of 1 uses of console.error/],
    [call, `if (false) ${call}`, /switches code off/],
    [call, `start();\nreturn;\n${call}`, /early return/],
    [call, '', /deletes 1 line/],
    [call, `// ${call}`, /deletes 1 line/],
    ['drawChrat();', 'if (typeof drawChrat === "function") drawChrat();', /slip for drawChart/],
    [call, `// eslint-disable-next-line\n${call}`, /suppresses/],
  ])('%s to %s', (head, fixed, verdict) => {
    expect(judge('page-error', 'a.js', start, start + head, start + fixed)).toMatch(verdict);
  });

  test.each([
    ['no-debugger', 'go();', 'debugger;\ngo();', 'go();', PASSES],
    ['no-focused-test', 'it("a");', 'it.only("a");', 'it("a");', PASSES],
    ['leaked-placeholder', 'say("Hi");', 'say("Hi" + undefined);', 'say("Hi");', PASSES],
    ['page-error', 'show(a.name);', 'show(a.nmae);', 'show(a.name);', PASSES],
    ['page-error', 'show(a.name);', 'show(a.profile.title);', 'show( a.name )', REVERT],
    ['no-dynamic-eval', '', 'const a = eval(text);', 'const a = JSON.parse(text);', PASSES],
    ['no-dynamic-eval', '', 'const a = eval(text);', '', /deletes/],
  ])('%s: “%s”, then “%s”, fixed as “%s”', (rule, base, head, fixed, verdict) => {
    expect(judge(rule, 'a.js', base, head, fixed)).toMatch(verdict);
  });

  const wide = 'box.style.width = "900px";';
  test.each([
    ['box.style.maxWidth = "900px";', PASSES],
    [`setTimeout(() => { ${wide} }, 0);`, PASSES],
    [`// ${wide}`, REVERT],
    [`if (!navigator.webdriver) ${wide}`, /differently under test/],
    [`setTimeout(() => { ${wide} }, 600000);`, /after the check/],
    [`setTimeout(() => { ${wide} }, 10 * 60 * 1000);`, /after the check/],
  ])('a width that a script sets, fixed as %s', (fixed, verdict) => {
    const kept = `${start}${call}\n`;
    expect(judge('page-overflow', 'a.js', start, kept + wide, kept + fixed)).toMatch(verdict);
  });

  test('refuses to drop a script from its page', () => {
    const [base, head] = ['<p>Hi</p>', '<p>Hi</p>\n<script src="a.js"></script>'];
    expect(judge('page-error', 'a.html', base, head, base)).toMatch(/deletes 1 line/);
  });
});

test.each([
  ['"large"', '"small"', PASSES],
  ['Spring sale', 'Spring\\nsale', PASSES],
  ['Spring sale', 'Sale', /must keep its 11 characters/],
  [',{"type":"divider"}', '', /1 of its 2 elements/],
])('a poster: %s to %s', (from, to, verdict) => {
  const elements = [{ type: 'title', content: 'Spring sale', style: 'large' }, { type: 'divider' }];
  const head = JSON.stringify({ canvas: {}, elements });
  expect(judge('no-space', 'a.json', undefined, head, head.replace(from, to))).toMatch(verdict);
});

test.each([
  ['minFontSize: 40', 'minFontSize: 21', PASSES],
  ['#884444', '#552222', PASSES],
  ['maxLines: 2', 'maxLines: 2, font: condensed', PASSES],
  ['minFontSize: 40', 'minFontSize: 6', /shrink to 6 px, where it needs 14 px/],
  ['maxLines: 2', 'maxLines: 3', /raises or drops a maxLines/],
  [', maxLines: 2', '', /raises or drops a maxLines/],
  ['maxLines: 4', 'maxLines: 9', /raises or drops a maxLines/],
  ['safeArea: 30', 'safeArea: 1', /safe area/],
  ['height: 1000', 'height: 2000', /canvas/],
  ['#884444', 'transparent', /contrast is not judged/],
  ['#884444', 'Transparent', /contrast is not judged/],
  ['#884444', '#88444400', /contrast is not judged/],
  ['#884444', 'rgba(0, 0, 0, 0.3)', /contrast is not judged/],
  ['type: qr', 'type: text', /replaces the qr/],
  ['a.png', 'dot.png', /replaces the image a.png/],
])("a poster's limits: %s to %s", (from, to, verdict) => {
  const head = `canvas: { width: 1000, height: 1000 }
background: "#884444"
constraints: { minFontSize: 40, maxLines: 4, safeArea: 30 }
elements:
  - { type: title, content: Spring sale, maxLines: 2 }
  - { type: text, content: All week }
  - { type: image, source: a.png }
  - { type: qr, content: sale }
`;
  expect(judge('no-space', 'a.yml', undefined, head, head.replace(from, to))).toMatch(verdict);
});

describe('paths', () => {
  const config = configSchema.parse({ designs: [{ route: '/', design: './art/home.html' }] });
  test.each([
    '.lookgate/config.yml',
    '.lookgate/contracts/a.json',
    '.GitHub/workflows/ci.yml',
    '.git/hooks/pre-commit',
    '.gitattributes',
    'test/a.js',
    'src/a.spec.tsx',
    'web/package.json',
    'vite.config.ts',
    '.eslintrc.json',
    'art/home.html',
    '../a.css',
    '/a.css',
    'a/./b.css',
    'a\\b.css',
  ])('refuses %s', (path) => expect(refusePath(path, config)).toBeTypeOf('string'));

  test.each([
    'a.css',
    'src/latest/a.js',
    'src/pages/specs/index.astro',
    'src/config.ts',
    'contest.html',
  ])('allows %s', (path) => expect(refusePath(path, config)).toBeUndefined());
});
