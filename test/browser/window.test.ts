import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startProcess } from '../../src/browser/chromium/process.ts';
import { BrowserWindow } from '../../src/browser/chromium/window.ts';
import { startChromium } from '../../src/browser/launch.ts';
import { createFolder } from '../support/repo.ts';
import { startServer } from '../support/server.ts';

async function openTwo() {
  const origin = await startServer(({ url }, response) => {
    const [type, text] =
      url === '/worker.js'
        ? ['text/javascript', `onconnect = ({ ports }) => ports[0].postMessage('awake')`]
        : ['text/html', '<p>Opening hours</p>'];
    response.writeHead(200, { 'content-type': type }).end(text);
  });
  const browser = await startChromium();
  onTestFinished(browser.close);
  async function open(locale: string, colorScheme: 'light' | 'dark') {
    const options = { locale, colorScheme, hasTouch: false };
    const window = await BrowserWindow.open(browser, options);
    await window.session.send('Page.navigate', { url: origin });
    async function run(expression: string) {
      const request = { expression, returnByValue: true, awaitPromise: true };
      return (await window.session.send('Runtime.evaluate', request)).result.value;
    }
    return { window, run };
  }
  return { origin, browser, one: await open('de-DE', 'dark'), other: await open('en-US', 'light') };
}

test('a window keeps its settings and dismisses dialogs, before and after Playwright joins', async () => {
  const { one } = await openTwo();
  const asked = `[navigator.language, (1.5).toLocaleString(), new Date().getTimezoneOffset(),
    matchMedia('(prefers-color-scheme: dark)').matches, document.hasFocus(), confirm('Sure?')]`;
  const expected = ['de-DE', '1,5', 0, true, true, false];
  expect(await one.run(asked)).toEqual(expected);
  await one.window.page();
  expect(await one.run(asked)).toEqual(expected);
});

test("Playwright sees one window's context and no other", async () => {
  const { origin, browser, one, other } = await openTwo();
  const context = (await one.window.page()).context();
  await context.addCookies([{ name: 'seen', value: '1', url: origin }]);
  expect([await one.run('document.cookie'), await other.run('document.cookie')]).toEqual([
    'seen=1',
    '',
  ]);
  const options = { locale: 'en-US', colorScheme: 'light', hasTouch: false } as const;
  await BrowserWindow.open(browser, options);
  expect(context.pages()).toHaveLength(1);

  await one.window.close();
  expect(await other.run('1 + 1')).toBe(2);
});

test('shared workers start while Playwright drives another window', async () => {
  const { one, other } = await openTwo();
  await one.window.page();
  for (const name of ['a', 'b', 'c', 'd', 'e']) {
    const asked = `new Promise((resolve) => {
      new SharedWorker('/worker.js', '${name}').port.onmessage = ({ data }) => resolve(data);
      setTimeout(resolve, 15000, 'never started');
    })`;
    expect(await other.run(asked)).toBe('awake');
  }
});

test("a worker has its window's language, before and after Playwright joins", async () => {
  const { one } = await openTwo();
  const asked = `new Promise((resolve) => {
    const code = new Blob(['postMessage(navigator.language)']);
    new Worker(URL.createObjectURL(code)).onmessage = ({ data }) => resolve(data);
  })`;
  expect(await one.run(asked)).toBe('de-DE');
  await one.window.page();
  expect(await one.run(asked)).toBe('de-DE');
});

test('a long answer arrives whole, and one that never will is an error', async () => {
  const { browser, one, other } = await openTwo();
  expect(await one.run(`'é😀'.repeat(200000)`)).toBe('é😀'.repeat(200_000));

  const waiting = [one, other].map(({ run }) => run('new Promise(() => {})').catch(() => 'ended'));
  await one.window.close();
  expect(await waiting[0]).toBe('ended');
  await browser.close();
  expect(await waiting[1]).toBe('ended');
  await expect(other.run('1')).rejects.toThrow('the browser closed');
});

test('a browser that does not start is told in its own words', async () => {
  const program = join(createFolder(), 'browser');
  writeFileSync(program, '#!/bin/sh\necho "libnss3.so is missing" >&2\nexit 127\n');
  chmodSync(program, 0o755);
  await expect(startProcess(program, [])).rejects.toThrow(/^libnss3.so is missing/);
  await expect(startProcess(`${program}-gone`, [])).rejects.toThrow('ENOENT');
});
