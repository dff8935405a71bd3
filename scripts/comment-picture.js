// Makes the README's picture: the summary of the demo's report, in GitHub's stylesheet.
// Usage: npm run build && node scripts/comment-picture.js

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { marked } from 'marked';
import sharp from 'sharp';
import { launchBrowser } from '../dist/browser/launch.js';
import { recordOf } from '../dist/github/run-record.js';
import { standingOf } from '../dist/github/standing.js';
import { formatSummary } from '../dist/github/text/summary.js';
import { createScratch } from '../dist/sandbox/scratch.js';

const pathOf = (address) => fileURLToPath(new URL(address, import.meta.url));
const WEB_URL = 'https://example.com/shop';

const { dir } = await createScratch();
await execa('node', [pathOf('../dist/cli/main.js'), 'demo', '--out', dir]);
const report = JSON.parse(await readFile(join(dir, 'report.json'), 'utf8'));
const { head } = report.commits;
const record = recordOf(report, { head, reportUrl: WEB_URL, runUrl: WEB_URL });
for (const image of report.findings.flatMap(({ views }) => views[0]?.image ?? [])) {
  record.pictures[image] = `${WEB_URL}/${image}`;
}
const summary = formatSummary(standingOf(record, { decisions: [], head }), { webUrl: WEB_URL });

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 840, height: 2000 } });
await page.route(`${WEB_URL}/**`, (route) =>
  route.fulfill({ path: join(dir, route.request().url().slice(WEB_URL.length)) }),
);
await page.setContent(`<article class="markdown-body">${marked.parse(summary)}</article>`);
await page.addStyleTag({
  path: fileURLToPath(import.meta.resolve('github-markdown-css/github-markdown-light.css')),
});
// The frame and type size of a comment.
await page.addStyleTag({
  content:
    'article.markdown-body { font-size: 14px; padding: 16px; border: 1px solid #d1d9e0; border-radius: 6px }',
});
const shot = await page.locator('article').screenshot();
await browser.close();
await sharp(shot).png({ palette: true }).toFile(pathOf('../docs/images/comment.png'));
