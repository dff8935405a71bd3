import { createPrivateKey } from 'node:crypto';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../../src/app/store/open.ts';
import { launchBrowser } from '../../../src/browser/launch.ts';
import { reportScript } from '../../../src/output/html/script.ts';
import { formatHtml } from '../../../src/output/html.ts';
import { fullReport } from '../../output/reports.ts';
import { startServer } from '../../support/server.ts';
import {
  credentials,
  folderOf,
  hostStore,
  log,
  moveClock,
  newCredentials,
  reportOf,
  statusAt,
  textAt,
} from './support.ts';

const DAY_MS = 86_400_000;
const FILES = { 'report.html': 'page', 'report.json': '{}', 'a.png': 'a', 'b.svg': '<svg/>' };

test("a link opens no other report, and a picture's link no other file", async () => {
  const { store } = await hostStore();
  const mine = await store.save('mine', folderOf(FILES));
  const theirs = await store.save('theirs', folderOf(FILES));
  const idOf = (url: string): string => url.split('/')[4] ?? '';
  const theirId = idOf(theirs.reportUrl);
  expect(await statusAt(mine.reportUrl.replace(idOf(mine.reportUrl), theirId))).toBe(403);
  for (const path of [`..%2f${theirId}`, '__proto__', '%00'])
    expect(await statusAt(new URL(path, mine.reportUrl))).toBe(404);
  for (const path of ['report.html', 'report.json', 'b.svg'])
    expect(await statusAt(new URL(path, mine.links['a.png']))).toBe(403);
});

test('a link with any sign changed, or cut short, gets a page that says so', async () => {
  const { store, settings } = await hostStore();
  const link = (await store.save('key', folderOf(FILES))).links['a.png'] ?? '';
  for (let at = `${settings.publicUrl}/reports/`.length; at < link.length; at++) {
    const changed = link.slice(0, at) + (link[at] === '1' ? '2' : '1') + link.slice(at + 1);
    for (const url of [changed, link.slice(0, at), `${link.slice(0, at)}%`])
      expect(await textAt(url)).toContain('<h1>This link is not valid</h1>');
  }
  expect(await textAt(`${link}?from=mail`)).toBe('a');
  expect((await fetch(link, { method: 'POST' })).status).toBe(405);
  expect(await statusAt(`${settings.publicUrl}/ping`)).toBe(418);
});

test.each([
  { linkDays: 20, retentionDays: 30 },
  { linkDays: 30, retentionDays: 20 },
])('a link lasts for the shorter of %o', async (days) => {
  const { store } = await hostStore(days);
  const { reportUrl } = await store.save('key', reportOf('page'));
  moveClock(20 * DAY_MS - 600_000);
  const late = await fetch(reportUrl);
  expect(await late.text()).toBe('page');
  expect(Number(late.headers.get('cache-control')?.split('=')[1])).toBeLessThanOrEqual(600);
  moveClock(600_000);
  const expired = await fetch(reportUrl);
  expect(expired.status).toBe(410);
  expect(await expired.text()).toContain('<h1>This link has expired</h1>');
});

test("links are made with the App's key, in any spelling, and with no other", async () => {
  const { settings } = await hostStore();
  const saveWith = async (given?: typeof credentials): Promise<string> => {
    const worker = await openStore({ ...settings, credentials: given }, log);
    return (await worker.save('key', reportOf('page'))).reportUrl;
  };
  const respelt = createPrivateKey(credentials.privateKey).export({ type: 'pkcs8', format: 'pem' });
  expect(await statusAt(await saveWith({ ...credentials, privateKey: `${respelt}` }))).toBe(200);
  expect(await statusAt(await saveWith(newCredentials()))).toBe(403);
  await expect(saveWith(undefined)).rejects.toThrow('until the App is registered');
});

test("links work whether or not a proxy strips the public address's path", async () => {
  const { store } = await hostStore({}, '/gate/');
  const { reportUrl } = await store.save('key', reportOf('page'));
  expect(reportUrl).toContain('/gate/reports/');
  expect(await textAt(reportUrl)).toBe('page');
  expect(await textAt(reportUrl.replace('/gate', ''))).toBe('page');
});

test('each file has its type, and an unknown kind is only downloaded', async () => {
  const { store } = await hostStore();
  const { links } = await store.save('key', folderOf(FILES));
  const headersOf = async (path: string) =>
    Object.fromEntries((await fetch(links[path] ?? '')).headers);
  expect(await headersOf('a.png')).toMatchObject({
    'content-type': 'image/png',
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
  });
  expect(await headersOf('b.svg')).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment',
  });
});

test('in a browser, a report has its styles and pictures, but no script of its own and no other host', async () => {
  const asked: unknown[] = [];
  const other = await startServer((request, response) =>
    response.end(`${asked.push(request.url)}`),
  );
  const create = { width: 7, height: 7, channels: 3, background: 'red' } as const;
  const folder = folderOf({
    'images/a.png': await sharp({ create }).png().toBuffer(),
    'other.html': `<meta http-equiv="refresh" content="0; url=${other}/away"><script>${reportScript().text}</script>`,
    'report.html': `<title>Report</title><style>img { margin: 3px }</style>
      <a href="images/a.png"><img id="own" src="images/a.png"></a><img src="${other}/a.png">
      <script>document.title = 'Ran'</script>`,
  });
  const { store } = await hostStore();
  const { reportUrl } = await store.save('key', folder);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(reportUrl);
  const seen = '[document.title, origin, own.naturalWidth, getComputedStyle(own).margin]';
  expect(await page.evaluate(seen)).toEqual(['Report', 'null', 7, '3px']);
  await page.click('#own');
  await page.waitForURL(/a\.png$/);
  expect(await page.evaluate('document.images[0].naturalWidth')).toBe(7);
  await page.goto(new URL('other.html', reportUrl).href);
  expect(await page.getAttribute('html', 'class')).toBeNull();
  expect(asked).toEqual([]);

  const real = await store.save('real', reportOf(formatHtml(fullReport())));
  await page.goto(real.reportUrl);
  await page.selectOption('[name=severity]', 'warning');
  await page.click('#select-shown');
  await page.click('#copy-command');
  // With no origin, the page is refused the clipboard.
  await page.waitForSelector('#by-hand');
  expect(await page.inputValue('textarea')).toBe('/lookgate fix 00000001');
});
