import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { type ContractRun, verify } from '../../src/index.ts';
import { page } from '../support/pages.ts';
import { createFolder, type Files } from '../support/repo.ts';

async function run(contract: unknown, files: Files) {
  const cwd = createFolder({ 'c.json': JSON.stringify(contract, null, '\t'), ...files });
  const report = await verify({ cwd, contracts: ['c.json'], url: 'index.html' });
  const checks = (report.contracts ?? []).flatMap((one) => one.checks);
  return { report, checks, record: readFileSync(join(cwd, '.lookgate/out/contract.md'), 'utf8') };
}

const told = (checks: ContractRun['checks']): string[] =>
  checks.map(({ result, measured }) => `${result}: ${measured}`);

const GALLERY = page(
  `<p class="twin" hidden>Phone</p><p class="twin">Desk</p>
  <div id="a">Alpha</div><div id="b">One<br>Two <b>bold</b></div>
  <div id="tight"><div style="width:150px;height:10px"></div></div>
  <ul><li>One</li><li class="on">Two</li></ul>
  <svg id="dot" width="16" height="16"><circle cx="8" cy="8" r="6"/></svg>
  <svg id="void" width="16" height="16"><use href="#none"/></svg>
  <div style="position:relative"><div id="under">Under</div><div id="lid"></div></div>
  <div id="low">Low</div>
  <div style="height:0;overflow:hidden"><p class="folded">Shut</p></div><p class="folded">Open</p>
  <p id="faded" style="opacity:0"><b>Faded</b></p><div id="bare" style="display:contents"><p>Bare</p></div>
  <div id="portal"><p style="position:fixed;right:0;top:0">Dialog</p></div>
  <button><svg width="9" height="9"><title>Disk</title></svg> <span>Save "it"</span></button>`,
  `#a { width: 120px; height: 40px; color: #123456; transition: color 1s } #b { margin-top: 12px }
  #tight { width: 100px; overflow: hidden } #lid { position: absolute; inset: 0; background: #fff }
  #low { position: absolute; top: 900px; height: 20px }`,
);

const CASES: [object, string | RegExp][] = [
  [{ type: 'exists', text: 'Alpha' }, 'passed: it exists'],
  [{ type: 'visible', selector: '.twin' }, 'passed: it shows'],
  [{ type: 'visible', selector: '[hidden]' }, 'failed: it is not visible'],
  [{ type: 'absent', selector: '[hidden]' }, 'passed: it is hidden'],
  [{ type: 'absent', selector: '.twin' }, 'failed: it shows'],
  [{ type: 'visible', selector: '.folded' }, 'passed: it shows'],
  [{ type: 'absent', selector: '.folded' }, 'failed: it shows'],
  [{ type: 'absent', selector: '#faded' }, 'passed: it is hidden'],
  [{ type: 'visible', selector: '#faded' }, 'failed: it is not visible'],
  [{ type: 'visible', selector: '#bare' }, 'passed: it shows'],
  [{ type: 'absent', selector: '#bare' }, 'failed: it shows'],
  [{ type: 'absent', selector: '#portal' }, 'failed: it shows'],
  [{ type: 'visible', selector: '#portal' }, 'failed: it has no width or no height'],
  [{ type: 'exists', selector: 'button', filter: { text: 'Save "it"' } }, 'passed: it exists'],
  [{ type: 'exists', selector: 'button', filter: { text: 'Save' } }, 'failed: nothing matches'],
  [{ type: 'exists', selector: 'ul', filter: { text: 'One' } }, 'failed: nothing matches'],
  [{ type: 'exists', selector: 'li', filter: { includes: 'two' } }, 'failed: nothing matches'],
  [{ type: 'count', role: 'listitem', equals: 2 }, 'passed: it matches 2'],
  [{ type: 'count', selector: 'li', filter: { includes: 'Tw' }, min: 2 }, 'failed: it matches 1'],
  [{ type: 'count', selector: '.none', equals: 0 }, 'passed: it matches 0'],
  [{ type: 'rect', selector: '#a', minWidth: 120, maxHeight: 40 }, 'passed: it is 120 × 40 px'],
  [{ type: 'rect', selector: '#a', minWidth: 121 }, 'failed: it is 120 × 40 px'],
  [{ type: 'overflow', selector: '#tight', allowX: true }, 'passed: its content fits'],
  [{ type: 'overflow', selector: '#tight' }, /^failed: its content is 50 px too wide/],
  [{ type: 'clipping', selector: '#low' }, 'passed: it is whole'],
  [{ type: 'clipping', selector: '.none' }, 'failed: nothing matches'],
  [{ type: 'content', selector: 'ul', minChildren: 2, childSelector: '.on' }, 'failed: it holds 1'],
  [{ type: 'content', selector: '#a', contains: '<b>' }, 'failed: its text is “Alpha”'],
  [{ type: 'icon', selector: '#dot' }, 'passed: it draws'],
  [{ type: 'icon', selector: '#void' }, 'failed: it draws no pixel'],
  [{ type: 'occlusion', selector: '#low' }, 'passed: nothing covers it'],
  [{ type: 'occlusion', selector: '#under' }, /^failed: .*#lid.* covers it at 5 of 5 points/],
  [{ type: 'style', selector: '#a', property: 'color', equals: '#123456' }, /^passed/],
  [{ type: 'style', selector: '#a', property: 'color', equals: 'red' }, /^failed.*18, 52, 86/],
  [{ type: 'style', selector: '#a', property: 'fontSize', min: 17 }, 'failed: it is 16px'],
  [{ type: 'lines', selector: '#b', max: 1 }, 'failed: it has 2'],
  [{ type: 'aboveFold', selector: '#a' }, /^passed/],
  [{ type: 'aboveFold', selector: '#low' }, /^failed: it lies from 900 px to 920 px down/],
  [{ type: 'position', selector: '#b', relation: 'below', to: '#a' }, 'passed: the gap is 12 px'],
  [{ type: 'position', selector: '#b', relation: 'below', to: '#a', maxGap: 8 }, /^failed/],
  [{ type: 'position', selector: '#b', relation: 'above', to: '#a' }, /^failed/],
  [{ type: 'custom', selector: '#a', script: 'await 0; return el.id === "a"' }, /^passed/],
  [{ type: 'custom', script: 'return { pass: false, reason: "no" }' }, /^failed.*false: no$/],
  [{ type: 'custom', script: 'return nothing' }, /^failed: the script threw/],
  [{ type: 'custom', selector: '.none', script: 'return true' }, 'failed: nothing matches'],
];

test('a bare list of assertions gives what each one measured', async () => {
  const list = CASES.map(([assertion]) => ({ ...assertion, timeout: 0 }));
  const { checks, record } = await run(list, { 'index.html': GALLERY });
  expect(told(checks)).toEqual(
    CASES.map(([, result]) => (result instanceof RegExp ? expect.stringMatching(result) : result)),
  );
  expect(record).toContain('to contain “\\<b\\>”');
});

test('every action works, assertions wait, and a failed action ends its scenario', async () => {
  const says = (contains: string) => [{ type: 'content', selector: 'output', contains }];
  const steps = [
    {
      action: { type: 'hover', text: 'Help' },
      assertions: [{ type: 'visible', selector: '.tip' }],
    },
    { action: { type: 'fill', selector: 'input', value: 12 }, assertions: says('12') },
    { action: { type: 'select', selector: 'select', value: 'Large' }, assertions: says('Large') },
    { action: { type: 'click', selector: 'button' }, assertions: says('Saved') },
    { action: { type: 'wait', timeout: 100 } },
    { action: { type: 'wait', selector: '#portal' } },
    {
      action: { type: 'scroll', y: 300 },
      assertions: [{ type: 'custom', script: 'return scrollY === 300' }],
    },
    {
      action: { type: 'eval', selector: '.help', script: 'await 0; say(el.textContent)' },
      assertions: says('Help'),
    },
    {
      action: { type: 'navigate', url: 'http://localhost:3000/next.html' },
      assertions: [{ type: 'exists', text: 'Next page' }],
    },
    { action: { type: 'click', selector: '#gone' }, assertions: says('Never') },
  ];
  const { report, checks } = await run([{ viewports: [375], steps }], {
    'index.html': page(
      `<p class="help">Help</p><p class="tip">A tip</p><output></output>
      <input oninput="say(value)"><select onchange="say(value)"><option>Small<option>Large</select>
      <div id="portal"></div><nav style="position:fixed;left:-300px"><button>Save</button></nav>
      <button onclick="setTimeout(() => say('Saved'), 3000)">Save</button>
      <script>const say = (text) => { document.querySelector('output').textContent = text }</script>`,
      'body { height: 2000px } .tip { visibility: hidden } .help:hover + .tip { visibility: visible }',
    ),
    'next.html': page('<h1>Next page</h1>'),
  });
  expect(told(checks).filter((line) => !line.startsWith('passed'))).toEqual([
    'failed: #gone is not on the page',
    'not run: undefined',
  ]);
  expect(report.findings).toMatchObject([{ rule: 'contract', views: [{ widths: [[375, 375]] }] }]);
});
