import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../../src/browser/install.ts';
import { copyLogin } from '../../src/browser/own/login.ts';
import { maskLogin } from '../../src/browser/own/secrets.ts';
import { inspect } from '../../src/gate/inspect.ts';
import { scan } from '../../src/gate/scan.ts';
import { lookgate } from '../cli/lookgate.ts';
import { deadOrigin, startServer } from '../support/server.ts';

const SECRET = 'a-secret-of-the-session';
const TOKEN = 'k3Jd93hfK20dLq71x';
const ACCOUNT = `<!doctype html><html lang="en"><title>Account</title><h1>Account</h1><script>
  console.error(['seen', localStorage.user, sessionStorage.tab, document.cookie].join(' '));
  console.log(document.cookie);
  const token = JSON.parse(localStorage.auth).access_token;
  document.write('<img alt="You" width=50 height=50 src="/avatar?t=' + token + '"><p>' + token);
  localStorage.user = 'changed';
  document.cookie = 'added=1';
  fetch('/logout').catch(() => {});
</script>`;

test("pages have the login of the user's browser, which stays as it was", async () => {
  const asked: string[] = [];
  const origin = await startServer(({ url = '', headers }, response) => {
    asked.push(url);
    response.setHeader('content-type', 'text/html');
    if (url.startsWith('/avatar')) response.statusCode = 500;
    if (url === '/enter') response.setHeader('set-cookie', [`sid=${SECRET}`, 'own=1; HttpOnly']);
    response.end(url === '/account' && headers.cookie?.includes('own=1') ? ACCOUNT : '<p>Hello');
  });
  const folder = await mkdtemp(join(tmpdir(), 'lookgate-own-'));
  const cdp = await deadOrigin();
  const own = await chromium.launchPersistentContext(join(folder, 'profile'), {
    executablePath: await ensureBrowser(),
    args: [`--remote-debugging-port=${new URL(cdp).port}`],
  });
  onTestFinished(() => own.close().then(() => rm(folder, { recursive: true })));
  const tab = await own.newPage();
  await tab.goto(`${origin}/enter`);
  await tab.evaluate(`localStorage.user = 'shopper'; sessionStorage.tab = 'orders'`);
  await tab.evaluate(`localStorage.auth = '{"access_token":"${TOKEN}"}'`);
  const describe = async (): Promise<unknown> => [
    await own.cookies(),
    await (await fetch(`${cdp}/json/list`)).json(),
    await tab.evaluate('JSON.stringify([localStorage, sessionStorage, innerWidth])'),
  ];
  const before = await describe();

  await scan({ targets: [`${origin}/account`], cwd: folder, out: 'out', widths: [800, 800], cdp });
  const report = await readFile(join(folder, 'out/report.json'), 'utf8');
  expect(report).toContain('seen shopper orders sid=***');
  expect(report).not.toContain(SECRET);
  expect(report).toContain('/avatar?t=*** does not show (HTTP 500)');
  expect(report).not.toContain(TOKEN);

  // The built command, whose libraries are bundled.
  const assertions = [{ type: 'content', selector: 'p', contains: 'Welcome' }];
  const contract = { desc: 'Greets', viewports: [800], steps: [{ desc: 'Arrive', assertions }] };
  await writeFile(join(folder, 'greets.json'), JSON.stringify(contract));
  const args = ['verify', 'greets.json', '--url', `${origin}/account`, '--cdp', cdp];
  expect((await lookgate(args, { cwd: folder })).stdout).toContain('its text is “***”');
  expect(await readFile(join(folder, '.lookgate/out/report.html'), 'utf8')).not.toContain(TOKEN);

  const seen = JSON.stringify(await inspect({ target: `${origin}/account`, cwd: folder, cdp }));
  expect(seen).toContain('seen shopper');
  expect(seen).not.toContain(SECRET);
  expect(asked).not.toContain('/logout');
  expect(asked).not.toContain('/');
  expect(await describe()).toEqual(before);

  await tab.close();
  const { state } = await copyLogin(cdp, origin);
  expect(state.origins[0]?.localStorage).toContainEqual({ name: 'user', value: 'shopper' });

  const wrong = scan({ targets: [origin], cwd: folder, out: 'out', cdp: await deadOrigin() });
  await expect(wrong).rejects.toThrow(/ECONNREFUSED.*--remote-debugging-port/);
  await expect(copyLogin(origin, origin)).rejects.toThrow('no debugging port');
  await expect(copyLogin('9222', origin)).rejects.toThrow('not an http://');
});

test.each([
  ['an%2Fencoded%2Fcookie%3D', 'bad an/encoded/cookie=', 'bad ***'],
  ['Bearer k3Jd93hfK20dLq71x', '/me?t=k3Jd93hfK20dLq71x', '/me?t=***'],
  [JSON.stringify({ auth: JSON.stringify({ token: TOKEN }) }), `old ${TOKEN}`, 'old ***'],
  ['{"last":"/orders/2024/open","tab":"notifications"}', '/orders/2024/open notifications'],
  ['100% of a broken escape', 'no secret'],
])('masks what a page takes from %s', (value, said, shown = said) => {
  const login = { state: { cookies: [], origins: [] }, session: { value }, at: 0 };
  expect(maskLogin(said, login)).toBe(shown);
});
