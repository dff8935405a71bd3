import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { prepareAccess } from '../../src/browser/access/access.ts';
import { createOutside } from '../../src/browser/outside.ts';
import { createTabPool } from '../../src/browser/pool.ts';
import { consoleError } from '../../src/checks/console-error.ts';
import { pageError } from '../../src/checks/page-error.ts';
import { requestFailed } from '../../src/checks/request-failed.ts';
import { absentBackendNotes } from '../../src/checks/shared/problems.ts';
import { record } from '../../src/gate/record.ts';
import { serveFolder } from '../../src/site/serve.ts';
import { createFolder } from '../support/repo.ts';
import { deadOrigin, startServer } from '../support/server.ts';

const common = { outside: createOutside([]), timeoutMs: 10_000, expand: (text) => text };
const accessTo = (origin, config = {}, files = {}, isStatic = false) =>
  prepareAccess({ ...common, origin, config, folder: createFolder(files), isStatic });

async function site(script, config = {}, files = {}) {
  const index = `<p>Shop</p><script type="module">${script}</script>`;
  const server = await serveFolder(createFolder({ 'index.html': index, ...files }));
  onTestFinished(server.close);
  return accessTo(server.origin, config, files, true);
}

/** Loads the page twice. The pages here tell what they saw through console.error. */
async function visit(head, { base, variant = {} } = {}) {
  const pool = createTabPool({ ...common, now: 0, selectors: [], access: { head, base } });
  onTestFinished(pool.close);
  const scene = await pool.use('head', variant, async (tab) => {
    for (const width of [400, 500]) await tab.load(head.origin, '/', { width, height: 400 });
    return tab.scene();
  });
  const found = [requestFailed, pageError, consoleError].flatMap((check) => check.find(scene));
  return {
    said: scene.log.problems.map(({ message }) => message),
    blocks: found.filter(({ doubt }) => !doubt).map(({ message }) => message),
    notes: absentBackendNotes(scene.log).join(),
  };
}

const show = (url, init = '{}') => `console.error(await (await fetch('${url}', ${init})).text());`;

const LOGIN = `<h1>Sign in</h1><form><label>Password <input type="password"></label><button>Sign in</button></form>
<script>document.forms[0].onsubmit = async (event) => {
  event.preventDefault();
  const body = JSON.stringify({ password: event.target[0].value });
  if (!(await fetch('/api/login', { method: 'POST', body })).ok) return document.body.append('Wrong ' + body);
  localStorage.issued = Date.now(); sessionStorage.visits = 0;
  const open = indexedDB.open('auth');
  open.onupgradeneeded = () => open.result.createObjectStore('users');
  open.onsuccess = () => { open.result.close(); location = '/' };
}</script>`;
const HOME = `<p>Home</p><script type="module">await fetch('/logout'); ${show('/api/me')}
const age = Date.now() - localStorage.issued;
console.error(age >= 0 && age < 60000, sessionStorage.visits++, (await indexedDB.databases()).length);</script>`;

async function members() {
  let logouts = 0;
  const origin = await startServer(async (request, response) => {
    const isKnown = request.headers.cookie === 'sid=session-1234';
    if (request.url === '/logout') logouts++;
    if (request.url === '/api/me') return response.end(isKnown ? 'member' : 'stranger');
    if (request.url === '/api/login') {
      const isRight = (await request.toArray()).join('').includes('open-sesame');
      response.writeHead(isRight ? 200 : 401, { 'set-cookie': 'sid=session-1234; Path=/' });
      return response.end('{"accessToken":"token-5678"}');
    }
    response.setHeader('content-type', 'text/html');
    response.end(request.url === '/login' ? LOGIN : HOME);
  });
  return { origin, logouts: () => logouts };
}
const steps = (value) => [{ goto: '/login' }, { fill: 'Password', value }, { click: 'Sign in' }];

test('each load starts logged in, at the time of the login, and cannot log out', async () => {
  const { origin, logouts } = await members();
  const access = await accessTo(origin, { setup: steps('open-sesame') });
  const before = logouts();
  expect((await visit(access)).said).toEqual(['member', 'true 1 1']);
  expect((await visit(access, { variant: { anonymous: true } })).said[0]).toBe('stranger');
  expect(logouts()).toBe(before);
});

test('a failed login tells what the page showed, without the password', async () => {
  const { origin } = await members();
  await expect(accessTo(origin, { setup: steps('guess-1') })).rejects.toThrow(
    /still asks for a password.*Wrong \{"password":"\*\*\*"\}.*POST \/api\/login got HTTP 401/,
  );
});

test('setup chooses from a list, and waits for a route and for words', async () => {
  const form = `<label>Team <select><option value="1">Red<option value="2">Blue</select></label>
    <script>onchange = ({ target }) => { localStorage.team = target.value; location = '/team' }</script>`;
  const origin = await startServer(({ url }, response) => {
    const body = url === '/pick' ? form : '<p>Hello</p>';
    response.setHeader('content-type', 'text/html').end(body);
  });
  const pick = [{ goto: '/pick' }, { select: 'Team', value: 'Blue' }];
  const { login } = await accessTo(origin, {
    setup: [...pick, { wait: '/team' }, { wait: 'Hello' }],
  });
  expect(login.state.origins[0].localStorage).toEqual([{ name: 'team', value: '2' }]);
});

test('a storage state is moved to this origin', async () => {
  const storageState = JSON.stringify({
    cookies: [{ name: 'sid', value: 'session-1234', domain: 'localhost' }],
    origins: [{ origin: 'http://localhost:3000', localStorage: [{ name: 'a', value: 'b' }] }],
  });
  const proxy = (await members()).origin;
  const access = await site(`${show('/api/me')} console.error(localStorage.a)`, {
    storageState,
    proxy,
  });
  expect((await visit(access)).said).toEqual(['member', 'b']);
});

test('headers do not follow a redirect to another origin', async () => {
  const other = await startServer(({ headers }, response) =>
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end(`other ${headers.pass}`),
  );
  const origin = await startServer(({ url, headers }, response) => {
    if (url === '/away') return response.writeHead(302, { location: other }).end();
    response.setHeader('content-type', 'text/html');
    response.end(
      `<script type="module">console.error('${headers.pass}'); ${show('/away')}</script>`,
    );
  });
  const { said } = await visit(await accessTo(origin, { headers: { pass: 'yes' } }));
  expect(said).toEqual(['yes', 'other undefined']);
});

test('mocks answer any origin, the most exact first, and never replace the page', async () => {
  const mocks = { '/**': 'any', 'GET /api/a': [1], 'PUT /api/b': 'put' };
  const script =
    show('/api/a?_=1') + show('/x/y') + show(`${await deadOrigin()}/api/b`, "{ method: 'PUT' }");
  const access = await site(script, {}, { '.lookgate/mocks/a.json': JSON.stringify(mocks) });
  expect((await visit(access)).said).toEqual(['[1]', 'any', 'put']);
});

test.each([
  ['{\n"/a": 1,\n}', /m\.json is not valid JSON/],
  ['{ "users": [] }', /in "users".*starts with \//],
  ['{ "version": 2, "mocks": [] }', /reads version 1/],
  ['{ "log": { "entries": [] } }', /holds no answer/],
])('refuses the mock file %s', async (text, message) => {
  await expect(site('', { mocks: 'm.json' }, { 'm.json': text })).rejects.toThrow(message);
});

test('an absent backend is a note, while a missing file and a crash still block', async () => {
  const script = `fetch('/api/a').then((r) => r.json()); fetch('/data/prices.json');
    fetch('/api/b').then(() => { throw new Error('No orders') }); setTimeout(() => null.open(), 500)`;
  const { blocks, notes } = await visit(await site(script), { base: await site('') });
  expect(blocks).toEqual([
    expect.stringContaining('prices.json'),
    expect.stringContaining("'open'"),
  ]);
  expect(notes).toMatch(/\/api\/a and 1 more.*proxy.*mocks/);
});

test('a dead proxy target blocks only where the base has a backend', async () => {
  const head = await site("fetch('/api/me').catch(() => {})", { proxy: await deadOrigin() });
  expect((await visit(head, { base: head })).blocks).toEqual([]);
  const base = await site('', { proxy: (await members()).origin });
  expect((await visit(head, { base })).blocks).toEqual([expect.stringContaining('/api/me')]);
});

test('a page writes to a local port only if the config names it', async () => {
  const methods = [];
  const backend = await startServer(({ method }, response) => {
    methods.push(method);
    response.writeHead(200, { 'access-control-allow-origin': '*' }).end();
  });
  const script = `fetch('${backend}/visits', { method: 'POST' })`;
  const { blocks, notes } = await visit(await site(script));
  expect([methods, blocks, notes]).toEqual([[], [], expect.stringContaining('nothing was sent')]);
  await visit(await site(script, { env: { API: backend } }));
  expect(methods).toEqual(['POST']);
});

test('a recording holds no secret, is not overwritten, and stands in for the backend', async () => {
  const setup = steps('open-sesame');
  const cwd = createFolder({ '.lookgate/config.yml': JSON.stringify({ setup }) });
  const options = { url: (await members()).origin, cwd };
  const har = readFileSync((await record(options)).path, 'utf8');
  expect(har).not.toMatch(/open-sesame|session-1234|token-5678/);
  await expect(record(options)).rejects.toThrow('--force');
  const files = { '.lookgate/mocks/r.har': har, 'login.html': LOGIN };
  expect((await visit(await site(show('/api/me'), { setup }, files))).said).toEqual(['member']);
});
