import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { configJsonSchema } from '../../src/config/json-schema.ts';
import { loadConfig, parseConfig } from '../../src/config/load.ts';
import { matchGlobs } from '../../src/config/paths.ts';
import { configSchema } from '../../src/config/schema.ts';
import { UsageError } from '../../src/report/errors.ts';
import { createFolder } from '../support/repo.ts';

const DEFAULTS = configSchema.parse({});

test.each(['', '# nothing yet\n', '---\n', 'ignore:\n  # - vendor\n'])(
  '%j is the default',
  (text) => {
    expect(parseConfig(text, 'c.yml')).toEqual(DEFAULTS);
  },
);

test('reads either file name, with a BOM and CRLF, and refuses both at once', async () => {
  const text = '\uFEFFapp: off\r\nfailOn: warning\r\n';
  const expected = { ...DEFAULTS, app: 'off', failOn: 'warning' };
  const yml = { '.lookgate/config.yml': text };
  const yaml = { '.lookgate/config.yaml': text };
  expect(await loadConfig(createFolder())).toEqual(DEFAULTS);
  expect(await loadConfig(createFolder(yml))).toEqual(expected);
  expect(await loadConfig(createFolder(yaml))).toEqual(expected);
  await expect(loadConfig(createFolder({ ...yml, ...yaml }))).rejects.toThrow('Keep one');
});

test('a file in a legacy encoding is refused', async () => {
  const root = createFolder({ '.lookgate/config.yml': Buffer.from('ignore: [café]', 'latin1') });
  await expect(loadConfig(root)).rejects.toThrow('Save it as a UTF-8 text file');
});

test.each([
  ['mode: gate\nviewport: [375]', '2: unknown key "viewport". Did you mean "viewports"?'],
  ['fail_on:', '1: unknown key "fail_on". Did you mean "failOn"?'],
  ['app:\n  directory: dist', '2: unknown key "directory" in app. Did you mean "dir"?'],
  [
    'allow:\n  - rule: overlap\n    reason: ok\n  - rule: overlap\n    reson: ok',
    '5: unknown key "reson" in allow[1]. Did you mean "reason"?',
  ],
  ['allow:\n  - rule: overlap', '2: allow[0] needs "reason".'],
  [
    'failOn: warn',
    '1: failOn must be error, warning or style, but is "warn". Did you mean "warning"?',
  ],
  [
    'rules:\n  overlap: false',
    '2: rules.overlap must be error, warning, style or off, but is false. Did you mean "off"?',
  ],
  ['app: of', '1: app must be off, keys with values or a list, but is "of". Did you mean "off"?'],
  ['app: dist', '1: app must be off, keys with values or a list, but is "dist".'],
  ['app:\n  dir: 3', '2: app.dir must be text, but is 3.'],
  ['viewports:\n  - 375\n  - 768px', '3: viewports[1] must be a whole number, but is "768px".'],
  ['viewports: [20]', '1: viewports[0] must be 200 or more.'],
  ['pages: []', '1: pages must not be empty.'],
  ['ignore: vendor/**', '1: ignore must be a list, but is "vendor/**".'],
  ['mask:\n  - #ad', '2: mask[0] must be text, but is empty (quote a value that starts with #).'],
  ['- a', '1: the config must be keys with values, but is a list.'],
  ['app:\n  - dir: a\n  - biuld: b', '3: unknown key "biuld" in app[1]. Did you mean "build"?'],
  ['setup:\n  - fill: "#a"', '2: setup[0]: fill needs a value.'],
  [
    'app:\n  dir: a\n  start: b',
    '3: app.start: cannot be set together with dir. Keep dir for files, or start for a server.',
  ],
  ['fix: []', '1: fix must be keys with values, but is a list.'],
  ['mode: gate\nmode: advisory', '2: not valid YAML: Map keys must be unique.'],
  [
    'ignore:\n  - *.html',
    '2: YAML reads *.html as an alias. Put quotes around a value that starts with * or !.',
  ],
  ['rules:\n  no-debuger: off', '2: unknown rule "no-debuger". Did you mean "no-debugger"?'],
  [
    'allow:\n  - reason: ok\n    rule: overlaps',
    '3: unknown rule "overlaps". Did you mean "overlap"?',
  ],
])('explains %j', (text, message) => {
  const parse = (): unknown =>
    parseConfig(text, 'c.yml', { knownRules: ['no-debugger', 'overlap'] });
  expect(parse).toThrow(UsageError);
  expect(parse).toThrow(
    expect.objectContaining({ code: 'bad-config', message: `c.yml:${message}` }),
  );
});

test('globs cover the contents of a folder, and ! makes an exception', () => {
  const paths = ['old/a.js', 'old/keep.js', 'lib/.b/c.js', 'src/d.js'];
  expect(paths.filter(matchGlobs(['./old/', '/lib', '!old/keep.js']))).toEqual([
    'old/a.js',
    'lib/.b/c.js',
  ]);
  expect(paths.filter(matchGlobs([]))).toEqual([]);
});

test('the JSON Schema is current (npm run schema writes it)', () => {
  const file = new URL('../../schema/config.schema.json', import.meta.url);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual(configJsonSchema());
});

test('digits that are typed or sent as text stay as they are written', () => {
  const text = `app: { env: { V: 1.10 }, timeout: 1.50 }
params: { id: [12345678901234567890, 7] }
setup: [{ fill: PIN, value: 0123 }]`;
  expect(parseConfig(text, 'config.yml')).toMatchObject({
    app: { env: { V: '1.10' }, timeout: 1.5 },
    params: { id: ['12345678901234567890', 7] },
    setup: [{ value: '0123' }],
  });
});
