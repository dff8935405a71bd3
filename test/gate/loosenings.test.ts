import { expect, test } from 'vitest';
import type { Files } from '../support/repo.ts';
import {
  CONFIG,
  checkPullRequest,
  commitOn,
  createPullRequest,
  policyChanges,
  ruleFile,
} from './pull-request.ts';

/** Each as `line: message`. */
async function loosenings(base: Record<string, string>, head: Files): Promise<string[]> {
  const report = await checkPullRequest(createPullRequest(base, head));
  expect(report.findings.filter(({ rule }) => rule === 'invalid-policy')).toEqual([]);
  expect(report.trace[0]).toMatchObject({ step: 'review', state: 'done' });
  return policyChanges(report).map(
    ({ location, message }) => `${location?.line ?? '-'}: ${message}`,
  );
}

const STRICT = `app: { dir: site }
pages: [/, /a]
viewports: [375, 768]
variants: [{ name: dark, colorScheme: dark }]
steps: [{ id: lint, run: lint }]
model: { command: [/no/such/program] }
rules: { orphan-wrap: error }
ignore: [docs, "!docs/api"]
failOn: warning
visual: approve
`;

const LOOSE = `app: off
pages: [/]
viewports: [375]
variants: [{ name: dark }]
rules:
  overlap: off
  no-debugger: warning
  low-contrast: warning
ignore:
  - docs
  - src
allow: [{ rule: clipped, route: /map, selector: .pin, reason: meant }]
mask: [.clock]
ignoreConsole: [Oops]
network:
  block: [ads.example]
mode: advisory
`;

test('names each loosening of the config, on its line', async () => {
  expect((await loosenings({ [CONFIG]: STRICT }, { [CONFIG]: LOOSE })).sort()).toEqual(
    [
      '1: The config changes app',
      '2: The config no longer lists the page /a',
      '3: The config no longer compares screenshots at 768 px',
      '4: The config changes the variant dark',
      '1: The config removes the step lint',
      '1: The config removes model',
      '5: The config lowers orphan-wrap from error to its default',
      '6: The config turns off overlap',
      '7: The config lowers no-debugger from error to warning',
      '8: The config lowers low-contrast from error to warning',
      '9: The config has the files docs/api ignored',
      '11: The config has the files src ignored',
      '12: The config allows clipped in .pin on /map',
      '13: The config masks .clock',
      '14: The config ignores console errors with "Oops"',
      '16: The config blocks requests to ads.example',
      '17: The config sets mode: advisory, so nothing blocks',
      '1: The config raises failOn from warning to error, so fewer findings block',
      '1: The config no longer asks for visual changes to be approved',
    ].sort(),
  );
});

test('the way back loosens only the variant and the command', async () => {
  expect((await loosenings({ [CONFIG]: LOOSE }, { [CONFIG]: STRICT })).sort()).toEqual([
    '4: The config changes the variant dark',
    '6: The config adds model.command',
  ]);
});

const WORKFLOW = '.github/workflows/ci.yml';
const USES = 'on: push\njobs:\n  a:\n    steps:\n      - uses: ./.github/actions/lookgate\n';
const MARKS = '*.js linguist-generated\n';
const EXCEPTION = 'a.js -linguist-generated\n';
const IGNORE = '// lookgate-ignore no-debugger: for now\n';
const PROSE = ruleFile('kind', { prose: 'Be kind.' });
const UNKIND = { 'a.js': '// lookgate-ignore kind: it is a quote\n' };
const allow = (reason: string) => ({ [CONFIG]: `allow: [{ rule: overlap, reason: ${reason} }]` });

const config = (text: string) => ({ [CONFIG]: text });
const TWO_APPS = 'app:\n  - root: a\n  - root: b\n';

type Case = [name: string, base: Record<string, string>, head: Files];

test.each<[...Case, string]>([
  ['a first list of pages', {}, { [CONFIG]: 'pages: [/]' }, '1: The config lists pages'],
  ['an excluded page', {}, config('excludePages: [/a]'), '1: The config excludes the pages /a'],
  [
    'a lost sample',
    config('params: { id: [1, 2] }'),
    config('params: { id: 1 }'),
    '1: The config no longer visits pages with id = 2',
  ],
  [
    'an excluded negation',
    {},
    config('app: { excludePages: ["!/a"] }'),
    '1: The config excludes the pages !/a',
  ],
  ['a login', {}, config('setup: [{ goto: /in }]'), '1: The config changes setup'],
  ['other mocks', {}, config('mocks: api.har'), '1: The config changes mocks'],
  ['a list in place of detection', {}, config('app: [{ dir: a }]'), '1: The config changes app'],
  ['a dropped app', config(TWO_APPS), config('app: [{ root: a }]'), '1: The config changes app'],
  [
    "an app's own build",
    config(TWO_APPS),
    config(`${TWO_APPS}    build: x`),
    '4: The config changes app.build (app b)',
  ],
  [
    "an app's list that hides the shared one",
    config(`pages: [/, /a]\n${TWO_APPS}`),
    config(`pages: [/, /a]\n${TWO_APPS}    pages: [/]`),
    '5: The config no longer lists the page /a (app b)',
  ],
  ['a deleted config', { [CONFIG]: 'visual: approve' }, { [CONFIG]: null }, '-: The config no'],
  ['a deleted rule', ruleFile('own'), { '.lookgate/rules': null }, '-: The rule own is deleted'],
  [
    'an edited rule',
    ruleFile('own'),
    ruleFile('own', { regex: 'x' }),
    '8: The rule own changes in its regex',
  ],
  [
    'a lowered rule',
    ruleFile('own'),
    ruleFile('own', { severity: 'style' }),
    '3: The rule own changes in its severity',
  ],
  [
    'a narrowed rule',
    ruleFile('own'),
    ruleFile('own', { paths: ['*.js', '!src'] }),
    '4: The rule own changes in its paths',
  ],
  [
    'a replaced rule',
    {},
    ruleFile('no-debugger'),
    '2: A new rule file replaces the rule no-debugger',
  ],
  [
    'a rule turned off under the name of a new step',
    {},
    { [CONFIG]: 'steps: [{ id: overlap, run: a }]\nrules: { overlap: off }' },
    '2: The config turns off overlap',
  ],
  [
    'a reworded guideline',
    { 'AGENTS.md': 'Test.\nDo log.\n' },
    { 'AGENTS.md': 'Test.\nDo not log.\n' },
    '2: The guideline file AGENTS.md loses, rewords or narrows 1 line: "Do log."',
  ],
  [
    'a guideline moved into a folder',
    { 'AGENTS.md': 'Test.' },
    { 'AGENTS.md': null, 'a/AGENTS.md': 'Test.' },
    '-: The guideline file AGENTS.md',
  ],
  [
    'a new mark',
    {},
    { '.gitattributes': `* text\n${MARKS}` },
    '2: .gitattributes marks *.js as generated',
  ],
  [
    'an overruled exception',
    { '.gitattributes': MARKS + EXCEPTION },
    { '.gitattributes': EXCEPTION + MARKS },
    '-: .gitattributes no longer says that a.js is not generated',
  ],
  [
    'a changed workflow',
    { [WORKFLOW]: USES },
    { [WORKFLOW]: `${USES}        if: false\n` },
    `6: The workflow ${WORKFLOW}`,
  ],
  [
    'a workflow moved away',
    { [WORKFLOW]: USES },
    { [WORKFLOW]: null, 'ci.yml': USES },
    `-: The workflow ${WORKFLOW}, which runs or names Lookgate, is deleted`,
  ],
  [
    'a changed Action',
    {},
    { '.github/actions/lookgate/a': 'a', '.github/actions/lookgate/b': 'b' },
    "-: Lookgate's own code in .github/actions/lookgate changes, in 2 files",
  ],
  [
    'a hidden blocker',
    {},
    { 'a.js': `${IGNORE}debugger;\n` },
    '2: A lookgate-ignore comment hides a new finding of no-debugger',
  ],
  [
    'a blocker put under an old comment',
    { 'a.js': IGNORE },
    { 'a.js': `${IGNORE}debugger;\n` },
    '2: A lookgate-ignore comment hides',
  ],
  ['a silenced prose rule', PROSE, UNKIND, '1: A new lookgate-ignore comment silences kind'],
  [
    'a silenced linter',
    { [CONFIG]: 'steps: [{ id: lint, run: a, format: sarif }]' },
    { 'a.js': '// lookgate-ignore lint/eq: meant\n' },
    '1: A new lookgate-ignore comment silences lint/eq',
  ],
])('holds %s', async (_, base, head, start) => {
  const found = await loosenings(base, head);
  expect(found.map((text) => text.slice(0, start.length))).toEqual([start]);
});

test.each<Case>([
  [
    'a config that only states defaults',
    {},
    { [CONFIG]: '# Ours\nfailOn: error\nrules: { overlap: error }' },
  ],
  ['a page that is no longer excluded', config('excludePages: [/a]'), config('{}')],
  ['a further sample', config('params: { id: 1 }'), config('params: { id: [1, 2] }')],
  [
    'reordered apps, and a third',
    config(TWO_APPS),
    config('app: [{ root: c }, { root: b }, { root: a }]'),
  ],
  [
    "an app's further page and time",
    config('app: { pages: [/] }'),
    config('app: { pages: [/, /a], timeout: 60 }'),
  ],
  ['an app that is turned on', config('app: off'), config('app: { dir: a }\npages: [/]')],
  ['a mock file', {}, { '.lookgate/mocks/api.json': '{}' }],
  ['a reordered list', { [CONFIG]: 'mask: [a, b]' }, { [CONFIG]: 'mask:\n  - b\n  - "a"\n' }],
  ['a better reason', allow('meant'), allow('pins touch')],
  [
    'a model that now blocks',
    { [CONFIG]: 'model: { retries: 1 }' },
    { [CONFIG]: 'model: { retries: 1, blocks: true }' },
  ],
  ['a new rule, turned down', {}, { ...ruleFile('own'), [CONFIG]: 'rules: { own: warning }' }],
  [
    'a wider, graver, reworded rule',
    ruleFile('own', { severity: 'style' }),
    ruleFile('own', { paths: ['*.js', '*.ts'], why: 'No.' }),
  ],
  [
    'a rewrapped, longer guideline',
    { 'AGENTS.md': '* Test all\n  the code.\n' },
    { 'AGENTS.md': '# Rules\n- Test all the code.\n- Log.\n' },
  ],
  [
    'a renamed guideline',
    { 'CLAUDE.md': 'Test.' },
    { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'Test.' },
  ],
  [
    'a new exception to a mark',
    { '.gitattributes': MARKS },
    { '.gitattributes': MARKS + EXCEPTION },
  ],
  ['a comment in our workflow', { [WORKFLOW]: USES }, { [WORKFLOW]: `# Ours\n${USES}` }],
  ['another workflow', {}, { [WORKFLOW]: 'on: push\n' }],
  [
    'a hidden warning',
    { [CONFIG]: 'rules: { no-debugger: warning }' },
    { 'a.js': `${IGNORE}debugger;\n` },
  ],
  ['a hidden old finding', { 'a.js': 'debugger;\n' }, { 'a.js': `${IGNORE}debugger;\n` }],
  [
    'a comment that hides nothing',
    {},
    { 'a.js': `${IGNORE}// lookgate-ignore model-review: meant\n` },
  ],
  ['a moved comment', { ...PROSE, ...UNKIND }, { 'a.js': `run();\n${UNKIND['a.js']}` }],
  [
    'an exception to a new rule',
    {},
    { ...ruleFile('own'), 'a.js': 'forbidden(); // lookgate-ignore own: old\n' },
  ],
])('lets through %s', async (_, base, head) => {
  expect(await loosenings(base, head)).toEqual([]);
});

test('the id stays with the thing, and the fingerprint with its value', async () => {
  const repo = createPullRequest({}, {});
  const heldBy = async (config: string) => {
    commitOn(repo, 'change', { [CONFIG]: config });
    return policyChanges(await checkPullRequest(repo))[0];
  };
  const first = await heldBy('rules: { overlap: warning }');
  const moved = await heldBy('viewports: [375, 768, 1280, 1400]\nrules:\n  overlap: warning');
  const lower = await heldBy('rules: { overlap: off }');
  expect(first).toMatchObject({
    severity: 'error',
    status: 'new',
    advice: expect.stringContaining('/lookgate approve'),
  });
  expect(moved).toMatchObject({ id: first?.id, fingerprint: first?.fingerprint });
  expect(lower?.id).toBe(first?.id);
  expect(lower?.fingerprint).not.toBe(first?.fingerprint);
});
