import { expect, test } from 'vitest';
import { publish } from '../../src/github/publish.ts';
import { MAX_COMMENT_BYTES } from '../../src/github/text/summary.ts';
import { formatHtml } from '../../src/output/html.ts';
import { formatMarkdown } from '../../src/output/markdown.ts';
import { formatText } from '../../src/output/text.ts';
import { assembleReport } from '../../src/report/assemble.ts';
import { writeFiles } from '../support/repo.ts';
import { openShop, overflow, png, shown } from './support.ts';

const download = async (url) => Buffer.from(await (await fetch(url)).arrayBuffer());

const poster = (path) => ({
  path,
  status: 'success',
  image: 'posters/a.png',
  base: { image: 'posters/a.before.png' },
  canvas: { width: 600, height: 800 },
  ...{ elements: [], fonts: [], colours: [], findings: [], ms: 1 },
});

function reportOf(head, posters, findings = []) {
  const commits = { base: 'a'.repeat(40), head, policy: 'a'.repeat(40) };
  const run = { failOn: 'error', mode: 'gate', commits, trace: [] };
  return assembleReport([{ findings, coverage: [], posters }], run);
}

async function show(posters, findings) {
  const shop = await openShop();
  const { folder, pull, head } = shop;
  writeFiles(folder, {
    'posters/a.before.png': await png('teal'),
    'posters/a.png': await png('gold'),
  });
  await publish(shop.github, { report: reportOf(head, posters, findings), folder, pull });
  return shop;
}

test('a poster that passes is shown before and after', async () => {
  const shop = await show([poster('posters/a.json')]);
  const body = shown(shop.summary().body);
  const urls = [...body.matchAll(/<td><img src="(\S+)"/g)].map(([, url]) => url);
  expect(shop.check().conclusion).toBe('success');
  expect(await Promise.all(urls.map(download))).toEqual([await png('teal'), await png('gold')]);
});

test('many posters stay within the size limit, and outlast a command', async () => {
  const posters = Array.from({ length: 500 }, (_, index) =>
    poster(`${index}${'茶'.repeat(200)}.json`),
  );
  const shop = await show(posters, [overflow()]);
  await shop.say('maintainer', '/lookgate override the launch is today');
  const { body } = shop.summary();
  expect(shop.check().conclusion).toBe('success');
  expect(Buffer.byteLength(body)).toBeLessThan(MAX_COMMENT_BYTES);
  expect(body).toContain('500 posters');
  expect(body).toContain('alt="Before"');
  expect(body).toContain('488 more in the full report');
});

test('every format names a poster and its picture, and a path stays text', () => {
  const report = reportOf('b'.repeat(40), [poster('<b>a.json')]);
  expect(formatText(report)).toContain('<b>a.json: success, 600 × 800 px\n      posters/a.png');
  for (const page of [formatHtml(report), shown(formatMarkdown(report))]) {
    expect(page).toContain('&lt;b&gt;a.json');
    expect(page).toMatch(/src="posters\/a\.before\.png".*src="posters\/a\.png"/s);
  }
});
