import { expect, test } from 'vitest';
import { loadConfig, parseConfig } from '../../src/config/load.ts';
import { parseUnchecked } from '../../src/config/yaml.ts';
import { loadNotes } from '../../src/contract/notes.ts';
import { readContract } from '../../src/contract/parse.ts';
import { readSpec } from '../../src/fix/intent/words.ts';
import { readPolicyFiles } from '../../src/gate/policy/files.ts';
import { findPosters } from '../../src/gate/poster-step/find.ts';
import { spliceFor } from '../../src/poster/repair/spec-text.ts';
import { loadSpec } from '../../src/poster/spec.ts';
import { readOwnRule } from '../../src/review/rules.ts';
import { openTestChange } from '../support/change.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const utf16 = (text: string): Buffer => Buffer.from(`\uFEFF${text}`, 'utf16le');

const RULE = `id: no-cafe
severity: error
paths: ['*.js']
why: Café is closed.
regex: cafe
examples: { bad: [cafe], good: [bar] }
`;
const POSTER = `// For the autumn
{
\t"action": "render_poster", /* always */
\t"canvas": { "width": 1080, "height": 1440 },
\t"elements": [
\t\t{ "type": "title", "content": "Café // https://a.example" }, // the name
\t],
}
`;

test.each<[string, (text: string) => string | Buffer]>([
  ['LF', (text) => text],
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['UTF-16', (text) => utf16(text.replaceAll('\n', '\r\n'))],
])('every kind of file is read with %s', async (_, save) => {
  const root = createFolder({
    '.lookgate/config.yml': save('# Ours\nignore:\n  - café\n'),
    '.lookgate/notes/home.yml': save('quirks:\n  - Café is slow\n'),
    'poster.json': save(POSTER),
  });
  const bytesOf = (text: string) => async () => Buffer.from(save(text));
  const contract = '[\n// Why\n{ "type": "content", "selector": "h1", "contains": "Café" },\n]';
  const { scenarios } = await readContract(bytesOf(contract), 'c.json');

  expect((await loadConfig(root)).ignore).toEqual(['café']);
  expect((await loadNotes(root)).notes[0]?.quirks).toEqual(['Café is slow']);
  expect((await loadSpec('poster.json', root)).elements).toMatchObject([
    { content: 'Café // https://a.example' },
  ]);
  expect((await readOwnRule(bytesOf(RULE), 'r.yml', [])).data.why).toBe('Café is closed.');
  expect(scenarios[0]?.steps[0]?.assertions).toMatchObject([{ contains: 'Café', line: 3 }]);
});

test.each([
  ['# Ours\rfailOn: warning\r', '1: a line ends in a carriage return alone'],
  ['```yaml\napp: off\n```', '1: this is a Markdown code fence'],
  ['app: off\n<<<<<<< HEAD\nmode: gate\n=======\n>>>>>>> b', '2: a merge conflict starts here'],
  ['ignore:\n  - “docs/**”', '2: “docs/**” has curly quotes'],
  ['mask: [‘.clock’]', '1: ‘.clock’ has curly quotes'],
  ['mask:\n  - “.menu #open”', '2: “.menu has curly quotes'],
  ['mode: gate\napp:\u00a0off', '2: this line has a no-break or invisible space (U+00A0)'],
  ['app:\n\u00a0\u00a0dir: public', '2: this line has a no-break'],
  ['ignore:\n  - \u200bdocs', '2: this line has a no-break or invisible space (U+200B)'],
  ["mask:\n  - '.menu\u00a0a'", '2: this line has a no-break'],
  ['pageTimeout: "45"', '1: pageTimeout must be a number, but is "45". Remove the quotes.'],
])('%j is refused with its cause', (text, message) => {
  expect(() => parseConfig(text, 'c.yml')).toThrow(`c.yml:${message}`);
});

test.each([
  ['content: “Best tea in town”', { content: '“Best tea in town”' }],
  ['text: "“Yes”"', { text: '“Yes”' }],
  ['text: “Yes” or no', { text: '“Yes” or no' }],
  ['content: Oui\u00a0! 5\u00a0€', { content: 'Oui\u00a0! 5\u00a0€' }],
  ['content: |\n  a\n  \u3000b', { content: 'a\n\u3000b\n' }],
  ['content: \u3000春の新作', { content: '\u3000春の新作' }],
  ['regex: “|”', { regex: '“|”' }],
  ['keywords: [“, ‘]', { keywords: ['“', '‘'] }],
  ['selector: a[title="5\u00a0€"]', { selector: 'a[title="5\u00a0€"]' }],
  ['{ url: https://a.example/* }', { url: 'https://a.example/*' }],
])('%j is meant as it is', (text, data) => {
  expect(parseUnchecked(text, 'c.yml').data).toEqual(data);
});

test("a mistake in JSON is told in JSON's terms, and not blamed on a comment", () => {
  const text = '// Why\n{\n  "a": 1\n  "b": 2\n}';
  expect(() => parseUnchecked(text, 'c.json')).toThrow('c.json:4: not valid JSON: comma expected.');
});

test('a poster with comments is found, mended in place, and keeps its words guarded', async () => {
  const repo = createRepo({ 'a.txt': 'a' });
  repo.write({ 'ads/a.json': POSTER, 'posters/b.json': utf16(POSTER), 'posters/c.json': 'null' });
  const change = await openTestChange(repo.dir, { base: 'HEAD' });
  const { posters } = await findPosters(change, parseConfig('', 'c.yml'));
  expect(posters).toEqual([{ path: 'ads/a.json' }, { path: 'posters/b.json' }]);

  const start = POSTER.indexOf('1080');
  const splice = spliceFor(POSTER, { path: ['canvas', 'width'], value: 900 });
  expect(splice).toEqual({ start, end: start + 4, text: '900' });
  expect(readSpec('a.json', POSTER)?.elements).toHaveLength(1);
});

test('a config under a near name is refused, unless the right one is there too', async () => {
  const message = '.lookgate.yml is not read. Rename it to .lookgate/config.yml.';
  const repo = createRepo({ '.lookgate.yml': 'failOn: warning' });
  const change = await openTestChange(repo.dir, { base: 'HEAD' });
  expect((await readPolicyFiles(change, 'head', [])).mistakes).toMatchObject([{ message }]);
  await expect(loadConfig(repo.dir)).rejects.toThrow(message);
  repo.write({ '.lookgate/config.yml': 'failOn: style' });
  expect((await loadConfig(repo.dir)).failOn).toBe('style');
});
