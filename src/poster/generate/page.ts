import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import escapeHtml from 'escape-html';
import type { Page } from 'playwright-core';
import type { Report } from '../../report/schema.ts';
import { callRuler } from '../measure/ruler.ts';
import type { Studio } from '../studio.ts';
import { type Brief, findDropped, outlineOf, readBrief } from './brief.ts';
import type { Checked, Craft } from './craft.ts';
import { readPageSource } from './page-source.ts';

const FILE = 'index.html';
const WHOLE_DOCUMENT = /^<!doctype html>.*<\/html>$/is;
const OPENING = /^<!doctype html>(\s*<html[\w\s="-]*>)?(\s*<head>)?/i;
/** It also stops sockets, which no interception of requests sees. */
const POLICY = `<meta http-equiv="Content-Security-Policy" content="default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:">`;
const SCREENS = [
  { width: 375, height: 800 },
  { width: 1280, height: 800 },
];
const PHOTOGRAPH = { width: 1280, height: 1600 };

const INSTRUCTIONS = `You write one web page for the user's brief, as a single HTML file.
- Answer with the file alone, from <!doctype html> to </html>: no code fence, and no words around it.
- It can load nothing. Put CSS and scripts in the file, draw with CSS or inline SVG, and use system fonts.
- Write the content in the HTML, not by script. Show every price and every quoted phrase of the brief exactly as written. Invent no prices, dates or addresses.
- It is checked in a browser from 320 to 1400 px wide, for overflow, cut or overlapping text, low contrast and script errors. Give it a viewport meta tag.`;

function fallbackOf(brief: Brief): string {
  const { title, lines, prices } = outlineOf(brief);
  const paragraphs = [...lines, ...prices].map((line) => `<p dir="auto">${escapeHtml(line)}</p>`);
  return `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(title)}</title>
<style>
body { margin: 0; background: #faf7f2; color: #1f1b16; font: 1.25rem/1.5 system-ui, sans-serif; }
main { max-width: 40rem; margin: 0 auto; padding: 15vh 1.5rem; overflow-wrap: anywhere; }
h1 { font-size: clamp(2rem, 7vw, 3.5rem); line-height: 1.2; }
</style>
</head>
<body>
<main>
<h1 dir="auto">${escapeHtml(title)}</h1>
${paragraphs.join('\n')}
</main>
</body>
</html>`;
}

/** `scan` checks a file with no outside requests, and writes its Report to `out`. */
export function pageCraft(
  text: string,
  studio: Studio,
  scan: (file: string, out: string) => Promise<Report>,
): Craft {
  const brief = readBrief(text);

  function visit<T>(
    content: string,
    size: typeof PHOTOGRAPH,
    look: (page: Page) => Promise<T>,
  ): Promise<T> {
    return studio.use(async (page) => {
      await page.setViewportSize(size);
      await page.goto(studio.offer(Buffer.from(content), 'text/html; charset=utf-8'));
      const seen = await look(page);
      // Its scripts end with it.
      await page.context().close();
      return seen;
    }, 'generated-page');
  }

  async function findUnshown(content: string): Promise<string[]> {
    const screens = SCREENS.map(async (size) => {
      const texts = await visit(content, size, (page) => callRuler(page, 'shown', null));
      return findDropped(brief, texts).map(
        (problem) => `At ${size.width} px wide, CSS hides something. ${problem}`,
      );
    });
    return (await Promise.all(screens)).find(({ length }) => length > 0) ?? [];
  }

  async function check(answer: string, folder: string): Promise<Checked> {
    if (!WHOLE_DOCUMENT.test(answer)) {
      return { problems: ['The answer must start with <!doctype html> and end with </html>.'] };
    }
    const { texts, addresses } = readPageSource(answer);
    const faults = addresses.map((address) => `The page must be one file, but loads ${address}.`);
    if (texts.length === 0) faults.push('The page has no text.');
    if (faults.length > 0) return { problems: faults };
    const content = `${answer.replace(OPENING, (opening) => opening + POLICY)}\n`;
    // The folder is its web root, so it holds nothing else.
    const file = join(folder, 'page', FILE);
    await mkdir(join(folder, 'page'));
    await writeFile(file, content);
    const report = await scan(file, folder);
    const dropped = findDropped(brief, texts);
    const isSound = dropped.length === 0 && report.verdict === 'pass';
    return { work: { content, report }, problems: isSound ? await findUnshown(content) : dropped };
  }

  return {
    file: FILE,
    instructions: INSTRUCTIONS,
    check,
    fallback: () => fallbackOf(brief),
    photograph: ({ content }) =>
      visit(content, PHOTOGRAPH, (page) => page.screenshot({ animations: 'disabled' })),
  };
}
