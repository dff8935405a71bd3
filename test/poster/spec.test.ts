import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { looksJsonSchema } from '../../src/poster/format/looks.ts';
import { posterJsonSchema } from '../../src/poster/format/spec.ts';
import { loadLooks } from '../../src/poster/looks.ts';
import { loadSpec, parseSpec } from '../../src/poster/spec.ts';
import { createFolder } from '../support/repo.ts';

const canvas = { width: 1080, height: 1440 };
const title = { type: 'title', content: 'Sale' };
const YAML = 'canvas: { width: 800, height: 800 }\nelements:\n';

test.each(readdirSync('examples/posters'))('loads the example %s', async (name) => {
  const spec = await loadSpec(`examples/posters/${name}`, process.cwd());
  expect(spec.elements).toContainEqual(expect.objectContaining({ type: 'title', priority: 1 }));
});

test.each([
  [{ canvas: { width: 199, height: 400 } }, 'canvas.width must be 200 or more'],
  [{ canvas: { width: 400, height: 4097 } }, 'canvas.height must be 4096 or less'],
  [{ canvas: { ...canvas, ratio: '4:3' } }, '1080 by 1440 px is not 4:3'],
  [{ version: 2 }, 'version must be 1'],
  [{ pallete: 'ocean' }, 'Did you mean "palette"?'],
  [{ elements: [] }, 'elements must not be empty'],
  [{ elements: Array(25).fill(title) }, '24 elements at most'],
  [{ elements: [{ type: 'heading' }] }, 'must be title, subtitle, text, price, badge, divider'],
  [{ elements: [{ type: 'title', content: ' ' }] }, 'elements[0]: a title needs "content"'],
  [{ elements: [{ type: 'text', content: 'a'.repeat(2001) }] }, '2000 characters at most'],
  [{ elements: [{ type: 'qr', content: '茶'.repeat(200) }] }, '500 bytes at most'],
  [{ elements: [{ type: 'image' }] }, 'an image needs "source"'],
  [{ elements: [{ type: 'divider', content: 'lost' }] }, 'divider has no "content"'],
  [{ background: 'red; } body { display: none' }, 'is no colour'],
  [{ language: '"><b>' }, 'write a language tag'],
])('refuses mistake %#', (change, message) => {
  expect(() => parseSpec({ canvas, elements: [title], ...change }, 'p.json')).toThrow(message);
});

test('an unknown name gets its line and the right names', async () => {
  const root = createFolder({
    'p.yml': `${YAML}  - { type: title, content: A, style: bold_centre }`,
  });
  await expect(loadSpec('p.yml', root)).rejects.toThrow(
    /^p.yml:3: unknown style "bold_centre". Did you mean "bold_center"\? The styles are bold, /,
  );
});

test('a price written as a number keeps its digits, in a file saved on Windows', async () => {
  const text = `\ufeff${YAML}  - { type: price, content: 19.90 }\n`.replaceAll('\n', '\r\n');
  const spec = await loadSpec('p.yml', createFolder({ 'p.yml': text }));
  expect(spec.elements[0]?.content).toBe('19.90');
});

test("a project's looks extend and replace the built-in ones, for that project alone", async () => {
  const file = '.lookgate/posters/brand.yml';
  const looks = await loadLooks(
    createFolder({ [file]: 'styles: { bold: { weight: 900 }, x: {} }' }),
  );
  expect(looks.files).toEqual([file]);
  expect(looks.styles).toMatchObject({ bold: { weight: 900 }, x: {}, light: { weight: 300 } });
  expect(await loadLooks(createFolder({}))).toMatchObject({
    files: [],
    styles: { bold: { weight: 700 } },
  });
});

test('looks are not read through a link that leaves the project', async () => {
  const root = createFolder({ '.lookgate/config.yml': '' });
  symlinkSync(createFolder({ 'a.yml': 'styles: { x: {} }' }), join(root, '.lookgate/posters'));
  await expect(loadLooks(root)).rejects.toThrow('a.yml leads outside the project');
});

const PADDING = 'padding: { portrait: [9, 9], square: [9, 9], wide: [9, 9] }';

test.each([
  ['styles: { a: { face: "x; color: red" } }', 'a name has only letters'],
  ['styles: { a: { size: "1px}" } }', 'must be a number'],
  ['styles: { "a b": {} }', 'a name has only letters'],
  [`motifs: { a: { size: [1, 1], paths: [{ d: '"/><b>' }] } }`, 'write SVG path data'],
  [`templates: { a: { palette: nope, ${PADDING} } }`, 'unknown palette "nope"'],
  [`templates: { a: { palette: mono, layers: [{ motif: x }], ${PADDING} } }`, 'unknown motif'],
])('refuses the looks %s', async (text, message) => {
  await expect(loadLooks(createFolder({ '.lookgate/posters/a.yml': text }))).rejects.toThrow(
    message,
  );
});

test.each([
  ['poster', posterJsonSchema],
  ['poster-looks', looksJsonSchema],
])('schema/%s.schema.json is up to date', (name, schema) => {
  expect(JSON.parse(readFileSync(`schema/${name}.schema.json`, 'utf8'))).toEqual(schema());
});
