import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { merge, poster, reportSchema, UsageError } from '../../src/index.ts';
import { pictureNames } from '../../src/poster/names.ts';
import { createRepo } from '../support/repo.ts';

const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

const spec = (...elements: string[]): string =>
  [
    'canvas: { width: 400, height: 400 }',
    'elements:',
    ...elements.map((each) => `  - ${each}`),
  ].join('\n');
const TEA = '{ type: title, content: Tea }';
const LEAK = '{ type: price, content: $NaN }';

test('draws every good spec of a batch, and a bad one fails alone', async () => {
  const { dir, git } = createRepo({
    'a/p.yml': spec(TEA),
    'b/p.yml': spec('{ type: title, content: Coffee }'),
    'typo.yml': spec('{ type: titel, content: Tea }'),
    'photo.yml': spec('{ type: image, source: photo.jpg }'),
    'photo.jpg': 'no picture',
  });
  const specs = ['a/p.yml', 'typo.yml', 'photo.yml', 'b/p.yml'];
  const options = ['--format', 'json', '--image-format', 'webp'];
  const run = await execa('node', [CLI, 'poster', ...specs, ...options], {
    cwd: dir,
    reject: false,
  });

  expect(run.exitCode).toBe(3);
  expect(reportSchema.parse(JSON.parse(run.stdout)).posters).toMatchObject([
    { path: 'a/p.yml', status: 'success', image: 'posters/a-p.webp' },
    { status: 'failed', reason: expect.stringContaining('typo.yml:3') },
    { status: 'failed', reason: expect.stringContaining('photo.jpg') },
    { path: 'b/p.yml', status: 'success', image: 'posters/b-p.webp' },
  ]);
  expect(git('status', '--porcelain')).toBe('');
});

test('a finding has its line, a picture and an id that outlives edits; a merge keeps all', async () => {
  const { dir, write } = createRepo({ 'p.yml': spec(LEAK) });
  const first = await poster({ specs: ['p.yml'], cwd: dir, out: 'one' });
  write({ 'p.yml': spec(TEA, LEAK) });
  const second = await poster({ specs: ['p.yml'], cwd: dir, out: 'two', imageFormat: 'jpeg' });
  expect(second.verdict).toBe('fail');
  expect(second.findings).toMatchObject([
    { id: first.findings[0]?.id, rule: 'leaked-placeholder', location: { path: 'p.yml', line: 4 } },
  ]);

  const merged = await merge({ folders: ['two'], cwd: dir, out: 'all' });
  expect(merged.posters).toEqual(second.posters);
  for (const image of ['posters/p.jpg', `${merged.findings[0]?.views[0]?.image}`]) {
    expect(readFileSync(join(dir, 'all', image))).toEqual(readFileSync(join(dir, 'two', image)));
  }
});

test('no usable spec is a mistake in usage', async () => {
  const { dir } = createRepo({});
  await expect(poster({ specs: ['gone.json'], cwd: dir })).rejects.toThrow(UsageError);
  await expect(poster({ specs: [], cwd: dir })).rejects.toThrow(UsageError);
});

test('no two pictures get one name', () => {
  const paths = ['x/a/p.json', 'y/a/P.yml', 'a-p.json', '春 茶.json', '..json'];
  expect(pictureNames(paths)).toEqual(['a-p', 'a-P-2', 'a-p-3', '春-茶', 'poster']);
});

test('a machine with no fonts draws rare spaces and marks, and letters its pictures', async () => {
  const title = (content: string): string => spec(JSON.stringify({ type: 'title', content }));
  const { dir } = createRepo({
    'fonts.conf': '<fontconfig></fontconfig>',
    'blanks.yml': title('a\u200e b\u200f super\u00adfine 1\u202f000\u2003c\u061cd'),
    'narrow.yml': title('undefined iiii'),
    'wide.yml': title('undefined WWWW'),
  });
  const run = await execa(
    'node',
    [CLI, 'poster', 'blanks.yml', 'narrow.yml', 'wide.yml', '--format', 'json'],
    {
      cwd: dir,
      env: { FONTCONFIG_FILE: join(dir, 'fonts.conf') },
      reject: false,
    },
  );
  const { posters, findings } = reportSchema.parse(JSON.parse(run.stdout));
  expect(posters?.[0]).toMatchObject({ status: 'success' });
  // Boxes in place of letters would make both notes the same.
  const notes = findings.map(async ({ views }) => {
    const picture = sharp(join(dir, '.lookgate/out', views[0]?.image ?? ''));
    const { width, height } = await picture.metadata();
    return picture.extract({ left: 0, top: height - 100, width, height: 100 }).toBuffer();
  });
  const [narrow, wide] = await Promise.all(notes);
  expect(wide && narrow?.equals(wide)).toBe(false);
});
