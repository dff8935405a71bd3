import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { contractJsonSchema } from '../../src/contract/format.ts';
import { type Report, verify } from '../../src/index.ts';
import { formatText } from '../../src/output/text.ts';
import { createFolder } from '../support/repo.ts';
import { SHARE } from './popover.ts';

const lint = (text: string, name = 'c.yml'): Promise<Report> =>
  verify({ cwd: createFolder({ [name]: text }), contracts: [name], lint: true });

test.each([
  ['- type: visable\n  selector: a', /^c\.yml:1: .*Did you mean "visible"\?/],
  ['- type: rect\n  selector: a\n  minWith: 3', /^c\.yml:3: .*Did you mean "minWidth"\?/],
  ['steps:\n  - action: { type: clik, selector: a }', /^c\.yml:2: .*Did you mean "click"\?/],
  ['steps:\n  - asserts: []', /^c\.yml:2: .*Did you mean "assertions"\?/],
  ['- type: exists\n  selector: a[href', /^c\.yml:2: "a\[href" is not a selector/],
  ['- type: exists\n  selector: nav #menu', /^c\.yml:2: .*Put quotes around it/],
  ['- { type: exists, selector: #menu }\n', /^c\.yml:1: .*Put quotes around it/],
  ['- type: custom\n  script: return (', /^c\.yml:2: the script does not parse/],
  ['- type: exists', /^c\.yml:1: exists names no element/],
  ['- { type: absent, role: dialgo }', /^c\.yml:1: .*Did you mean "dialog"\?/],
  ['- { type: count, selector: a, min: 3, max: 2 }', /min is more than max/],
  ['- { type: exits }\n- { type: rect, selector: 3 }', /^c\.yml:1: .*\nc\.yml:2: /],
  ['', /a contract must be a list of assertions/],
  ['version: 2\nsteps: []', /^c\.yml:1: version must be 1/],
])('refuses %j', async (text, message) => {
  await expect(lint(text)).rejects.toThrow(message);
});

test.each([
  ['- { type: rect, selector: a }', /cannot fail/],
  ['- { type: count, selector: a, min: 0 }', /cannot fail/],
  ['- { type: custom, script: return true }', /cannot fail/],
  ['- { type: custom, script: document.title }', /no return/],
  ['- { type: exists, selector: "li:frist-child" }', /Did you mean "first-child"/],
  ['- { id: a, type: exists, text: A }\n- { id: a, type: exists, text: B }', /on line 1 too/],
])('doubts %j', async (text, message) => {
  expect((await lint(text)).findings).toMatchObject([
    { rule: 'contract', message: expect.stringMatching(message), location: { path: 'c.yml' } },
  ]);
});

test.each([
  SHARE,
  '[{ "type": "custom", "desc": null, "selector": "", "filter": null, "script": "return a" }]',
  '[{ "type": "exists", "text": "A", "desc": "Go to: step #2" }] #note',
  '\uFEFF[\r\n\t{"type": "exists", "selector": "text=Buy >> nth=0"}\r\n]\r\n',
  '[{ "id": 1, "steps": [{ "action": null, "assertions": [] }, { "desc": "Rest" }] }]',
])('accepts %j', async (text) => {
  expect(await lint(text)).toMatchObject({ verdict: 'pass', findings: [] });
});

test('does not call a lint a pass of the contract', async () => {
  const [verdict] = formatText(await lint(SHARE)).split('\n');
  expect(verdict).toBe('✓ Only linted: no problems, no contract was run');
});

test('says what to do with no contract, and with no page', async () => {
  await expect(verify({ cwd: createFolder() })).rejects.toThrow(/no contract at \.lookgate/);
  const cwd = createFolder({ '.lookgate/contracts/a.yml': SHARE });
  await expect(verify({ cwd })).rejects.toThrow(/--url/);
});

test('the published schema is up to date', () => {
  const published = readFileSync(new URL('../../schema/contract.schema.json', import.meta.url));
  expect(JSON.parse(published.toString())).toEqual(contractJsonSchema());
});
