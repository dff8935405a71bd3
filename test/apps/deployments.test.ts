import { expect, test } from 'vitest';
import { checkChange, page } from '../support/pages.ts';
import { deadOrigin, startServer } from '../support/server.ts';
import { blockers, config, LOGIN_FORM, linked, pagesOf, stepsOf, WIDE } from './support.ts';

const deploy = (answers) =>
  startServer(({ url, headers }, response) => {
    if (headers.pass !== 'yes') return response.writeHead(401).end();
    const status = answers[url] ? 200 : 404;
    response.writeHead(status, { 'content-type': 'text/html' }).end(answers[url] ?? 'No');
  });

function checkDeployments(url, baseUrl, files = {}) {
  const app = JSON.stringify({ url, baseUrl, headers: { pass: 'yes' }, timeout: 1 });
  return checkChange({ ...config(`app: ${app}`), ...files }, { 'src/code.js': '1' });
}

test('deployments under a path are compared there, with their headers', async () => {
  const origin = await deploy({
    '/': linked('Production'),
    '/main/': linked('Home'),
    '/main/team': linked('Team'),
    '/pr-7/': linked('Home'),
    '/pr-7/team': linked('Team', [], WIDE),
  });
  const report = await checkDeployments(`${origin}/pr-7/`, `${origin}/main/`, {
    'package.json': '{ "dependencies": { "next": "*" } }',
    'pages/team.js': '',
  });
  expect(pagesOf(report)).toEqual({ '/pr-7/': 'checked', '/pr-7/team': 'checked' });
  expect(blockers(report)).toEqual(['page-overflow /pr-7/team']);
});

test('a base deployment that is not there is no pass', async () => {
  const url = await deploy({ '/': linked('Home') });
  for (const baseUrl of ['$NO_SUCH_ADDRESS', 'shop.example', await deadOrigin(), `${url}/typo`]) {
    const report = await checkDeployments(url, baseUrl);
    expect(stepsOf(report), baseUrl).toContainEqual(expect.stringMatching(/^failed: app\.baseUrl/));
  }
});

test('each story of a deployed Storybook is a page, whatever it shows', async () => {
  const ids = ['logout--button', 'account--form'];
  const [button, form] = ids.map((id) => `/iframe.html?id=${id}&viewMode=story`);
  const entries = Object.fromEntries(ids.map((id) => [id, { id, type: 'story' }]));
  const book = (more) =>
    deploy({
      '/': linked('Storybook'),
      '/index.json': JSON.stringify({ entries }),
      [button]: linked('Button'),
      [form]: page(LOGIN_FORM + more),
    });
  const report = await checkDeployments(await book(WIDE), await book(''));
  expect(pagesOf(report)).toEqual({ [button]: 'checked', [form]: 'checked' });
  expect(blockers(report)).toEqual([`page-overflow ${form}`]);
});
