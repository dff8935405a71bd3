import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../../src/browser/launch.ts';
import { scan } from '../../src/gate/scan.ts';
import { prepareReportFolder, writeReportFolder } from '../../src/output/folder.ts';
import { EMBEDDED_BYTES } from '../../src/output/html/pictures.ts';
import { formatHtml } from '../../src/output/html.ts';
import type { Report } from '../../src/report/schema.ts';
import { createFolder, writeFiles } from '../support/repo.ts';
import { finding, report, richReport, view } from './reports.ts';

const IMAGE = 'images/3f9a1c07.png';
const OWN_PLACE = '.lookgate/out/report.html';
const HOSTILE = `"'></pre></script></title><img src=x onerror="document.title='ran'"><!--`;

/** Blue before, and red after. */
const picture = await sharp({
  create: { width: 200, height: 100, channels: 3, background: 'blue' },
})
  .extend({ right: 200, background: 'red' })
  .png()
  .toBuffer();

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function written(content: Report): Promise<string> {
  const out = createFolder();
  await prepareReportFolder(out);
  writeFiles(out, { [IMAGE]: picture });
  await writeReportFolder(out, content);
  return readFileSync(join(out, 'report.html'), 'utf8');
}

/** Opens the file alone, away from its folder. `troubles` gathers errors and requests. */
async function open(content: Report, options: BrowserContextOptions = {}, place = 'moved.html') {
  const dir = createFolder({ [place]: await written(content) });
  const url = pathToFileURL(join(dir, place)).href;
  const permissions = ['clipboard-read', 'clipboard-write'];
  const tab = await browser.newPage({ permissions, offline: true, ...options });
  const troubles: string[] = [];
  tab.on('pageerror', ({ message }) => troubles.push(message));
  tab.on('console', (message) => troubles.push(message.text()));
  tab.on('request', (request) => request.url() !== url && troubles.push(request.url()));
  await tab.goto(url);
  return { tab, dir, troubles };
}

function shownIds(tab: Page): Promise<unknown[]> {
  return tab.locator('.finding:visible').evaluateAll((cards) => cards.map((c) => c.dataset.id));
}

async function tabTo(tab: Page, selector: string): Promise<void> {
  for (let presses = 0; presses < 60; presses += 1) {
    await tab.keyboard.press('Tab');
    if (await tab.locator(`${selector}:focus`).count()) return;
  }
  throw new Error(`The keyboard does not reach ${selector}`);
}

async function copied(tab: Page, key: string, what: string): Promise<string> {
  await tab.keyboard.press(key);
  await tab.getByText(`Copied the ${what}`).waitFor();
  return tab.evaluate(() => navigator.clipboard.readText());
}

async function middleColour(tab: Page): Promise<number[]> {
  const shot = await tab.locator('.finding .stage').screenshot();
  const middle = sharp(shot).extract({ left: 100, top: 20, width: 1, height: 1 });
  return [...(await middle.removeAlpha().raw().toBuffer())];
}

test('the keyboard alone filters, selects, copies and slides', async () => {
  const { tab, dir, troubles } = await open(richReport('a b', IMAGE), {}, OWN_PLACE);
  await tabTo(tab, '[name=severity]');
  await tab.keyboard.type('w');
  expect(await shownIds(tab)).toEqual(['00000001']);
  await tab.keyboard.press('Home');
  await tabTo(tab, '[name=rule]');
  await tab.keyboard.type('b');
  expect(await shownIds(tab)).toEqual(['00000002', '00000003']);
  await tabTo(tab, '[name=file]');
  await tab.keyboard.type('j');
  expect(await tab.textContent('#shown')).toBe('Showing 0 of 5');
  await tabTo(tab, '#clear-filters');
  await tab.keyboard.press('Enter');
  expect(await shownIds(tab)).toHaveLength(5);

  await tabTo(tab, '[data-id="3f9a1c07"] .pick input');
  await tab.keyboard.press('Space');
  expect(await copied(tab, 'p', 'prompt')).toContain(
    '1. a b (error, id 3f9a1c07) at src/a b:41\n   a b\n   To fix: a b\n   Element: a b\n' +
      '   Seen on: a b at 320–611 px (a b), a b\n     40 | .plans {\n   > 41 |   a b\n     42 | }\n',
  );
  await tabTo(tab, '.finding .source a');
  expect(await tab.getAttribute(':focus', 'href')).toBe(`vscode://file${dir}/src/a%20b:41`);
  await tabTo(tab, '.finding [type=range]');
  await tab.keyboard.press('End');
  expect(await middleColour(tab)).toEqual([0, 0, 255]);
  await tab.keyboard.press('Home');
  expect(await middleColour(tab)).toEqual([255, 0, 0]);

  await tab.keyboard.press('/');
  await tabTo(tab, '#select-shown');
  await tab.keyboard.press('Enter');
  await tabTo(tab, '#copy-command');
  expect(await copied(tab, 'Enter', 'command')).toBe('/lookgate fix 3f9a1c07 00000001');
  expect(troubles).toEqual([]);
});

test('draws the widths and the path taken, and asks a moved report for its repository', async () => {
  const { tab } = await open(richReport('lint', IMAGE));
  expect(await tab.getAttribute('.widths i', 'style')).toBe('left:0%;width:26.94%');
  await tab.waitForSelector('.graph path', { state: 'attached' });
  expect(await tab.locator('.graph .taken').count()).toBe(6);
  expect(await tab.locator('.graph .untaken').count()).toBe(2);
  expect(await tab.innerText('#step-2')).toMatch(
    /model\s+done\s+1\.5 s\s+After\s+review\s+Tokens\s+1,200/i,
  );

  expect(await tab.getAttribute('.source a', 'href')).toBe('#');
  await tab.click('#choose-editor');
  await tab.selectOption('#editor select', 'Cursor');
  await tab.fill('#editor input', 'C:\\code\\shop\\');
  await tab.keyboard.press('Enter');
  await tab.reload();
  expect(await tab.getAttribute('.source a', 'href')).toBe(
    'cursor://file/C:/code/shop/src/lint:41',
  );

  await tab.locator('.finding .stage').click({ position: { x: 25, y: 20 } });
  expect(await tab.inputValue('.finding [type=range]')).toBe('10');
});

test('hostile text stays text, and fits a phone with every fold open', async () => {
  const elements = (tab: Page): Promise<string[]> =>
    tab.locator('*').evaluateAll((all) => all.map(({ tagName }) => tagName).sort());
  const viewport = { width: 320, height: 640 };
  const text = HOSTILE + 'long'.repeat(60);
  const harmless = await open(richReport('x', IMAGE), { viewport });
  const { tab, troubles } = await open(richReport(text, IMAGE), { viewport }, OWN_PLACE);
  for (const each of [harmless.tab, tab])
    await each.waitForSelector('.graph path', { state: 'attached' });
  expect(await elements(tab)).toEqual(await elements(harmless.tab));
  for (const part of [
    '.finding h3',
    'pre .own',
    '#step-3 strong',
    '#contracts h3',
    '#posters code',
  ])
    expect((await tab.textContent(part))?.trim()).toBe(text);
  await tab.selectOption('[name=rule]', text);
  expect(await shownIds(tab)).toEqual(['3f9a1c07']);
  const overflow = await tab.evaluate(() => {
    for (const fold of document.querySelectorAll('details')) fold.open = true;
    return document.documentElement.scrollWidth - document.documentElement.clientWidth;
  });
  expect([overflow, troubles]).toEqual([0, []]);
});

test('without script, the content shows and no control does', async () => {
  const { tab } = await open(richReport('lint', IMAGE), { javaScriptEnabled: false });
  expect(await shownIds(tab)).toEqual(['3f9a1c07', '00000001']);
  expect(await tab.locator('.node:visible').count()).toBe(7);
  expect(await tab.locator('.finding img:visible').count()).toBe(1);
  expect(await tab.locator(':is(button, input, select):visible').count()).toBe(0);
});

test('2,000 findings can be filtered, selected and copied', async () => {
  const findings = Array.from({ length: 2000 }, (_, index) =>
    finding({ id: `${10_000_000 + index}`, rule: `rule-${index % 20}`, views: [view()] }),
  );
  const { tab, troubles } = await open(report(findings));
  await tab.selectOption('[name=rule]', 'rule-9');
  await tab.click('#select-shown');
  const ids = findings.filter(({ rule }) => rule === 'rule-9').map(({ id }) => id);
  expect(await copied(tab, 'c', 'command')).toBe(`/lookgate fix ${ids.join(' ')}`);
  expect(troubles).toEqual([]);
});

test('passes our own scan, in light and dark', async () => {
  const cwd = createFolder({
    'report.html': await written(richReport('lint', IMAGE)),
  });
  const { findings, verdict } = await scan({ cwd, targets: ['report.html'], offline: true });
  expect([findings, verdict]).toEqual([[], 'pass']);
});

test('links to the pictures that it has no room for, and says so', () => {
  const paths = ['images/0000000a.png', 'images/0000000b.png'];
  const large = Buffer.alloc(EMBEDDED_BYTES * 0.6);
  const content = report([finding({ views: paths.map((image) => view({ image })) })]);
  const html = formatHtml(content, new Map(paths.map((path) => [path, large])));
  expect(html.match(/ src="[^,"]*/g)).toEqual([' src="data:image/png;base64', ` src="${paths[1]}`]);
  expect(html.match(/beside it to show (.*?)\./)?.[1]).toBe('1 picture');
});

test('embeds no file that a link or a path leads out to', async () => {
  const dir = createFolder({ 'private.png': picture });
  const out = join(dir, 'out');
  await prepareReportFolder(out);
  symlinkSync(join(dir, 'private.png'), join(out, IMAGE));
  const views = [view({ image: IMAGE }), view({ image: '../private.png' })];
  await writeReportFolder(out, report([finding({ views })]));
  expect(readFileSync(join(out, 'report.html'), 'utf8')).not.toContain('base64');
});
