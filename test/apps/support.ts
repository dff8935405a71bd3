import { page } from '../support/pages.ts';

export const WIDE = '<div style="width: 2000px; background: #ddd">Wide</div>';
export const LOGIN_FORM = `<h1>Sign in</h1><form method="post" action="/login">
<label>Name <input name="name"></label> <label>Password <input name="password" type="password"></label>
<button>Sign in</button></form>`;

/** Few widths keep these tests quick. They are about getting to pages, not about checking them. */
export const config = (text) => ({ '.lookgate/config.yml': `viewports: [375]\n${text}` });

export const linked = (title, links = [], more = '') =>
  page(`<h1>${title}</h1>${links.map((to) => `<p><a href="${to}">Link</a></p>`).join('')}${more}`);

/** Answers from routes.json: a page, a status, or an address to redirect to. `private` needs a login. */
const SERVER = `
const text = require('node:fs').readFileSync('routes.json', 'utf8');
const routes = JSON.parse(text.replaceAll(':PORT', ':' + process.env.PORT));
let isLoggedOut = false;
require('node:http').createServer((request, response) => {
  const path = request.url.replace(/\\?next=.*/, '');
  if (path === '/logout') isLoggedOut = true;
  if (request.method === 'POST') {
    return response.writeHead(303, { 'set-cookie': 'session=1', location: '/' }).end();
  }
  const isIn = request.headers.cookie?.includes('session=1') && !isLoggedOut;
  let answer = routes[path] ?? 404;
  if (answer.private) answer = isIn ? answer.private : '/login?next=' + path;
  if (typeof answer === 'number') return response.writeHead(answer).end('No');
  if (answer.startsWith('/')) return response.writeHead(302, { location: answer }).end();
  const type = path.endsWith('.xml') ? 'application/xml' : 'text/html';
  response.writeHead(200, { 'content-type': type }).end(answer);
}).listen(process.env.PORT, '127.0.0.1');
`;

export const routes = (answers) => ({ 'routes.json': JSON.stringify(answers, null, 1) });

export const serverApp = (answers, more = '') => ({
  'server.cjs': SERVER,
  ...routes(answers),
  ...config(`app:\n  start: node server.cjs\n${more}`),
});

export const pagesOf = (report) =>
  Object.fromEntries(
    report.coverage
      .filter(({ kind }) => kind === 'page')
      .map(({ subject, state, reason }) => [subject, reason ? `${state}: ${reason}` : state]),
  );

export const blockers = (report) =>
  report.findings
    .filter(({ status, severity }) => status === 'new' && severity === 'error')
    .map(({ rule, views }) => [rule, ...views.map(({ route }) => route)].join(' '));

export const stepsOf = ({ coverage }) =>
  coverage
    .filter(({ subject }) => subject.includes('pages'))
    .map(({ state, reason }) => `${state}: ${reason}`);
