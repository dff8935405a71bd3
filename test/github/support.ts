import { Marked } from 'marked';
import sharp from 'sharp';
import { expect, onTestFinished } from 'vitest';
import { connect } from '../../src/github/client.ts';
import { handleCommands } from '../../src/github/commands/handle.ts';
import { publish } from '../../src/github/publish.ts';
import { assembleReport } from '../../src/report/assemble.ts';
import { finding, view } from '../output/reports.ts';
import { createFolder } from '../support/repo.ts';
import { startGitHub } from './fake/index.ts';

const lines = (count, word = 'line') =>
  Array.from({ length: count }, (_, index) => `${word} ${index + 1}\n`).join('');

export const png = (background) =>
  sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();

export const at = (line, path = 'app.js', endLine = line) => ({ path, line, endLine });

export const overflow = (overrides = {}) => finding({ location: at(41, 'site.css'), ...overrides });

export const onLine = (number, overrides = {}) =>
  finding({
    id: number.toString(16).padStart(8, '0'),
    rule: 'no-debugger',
    message: `A debugger is left in, number ${number}`,
    location: at(number),
    views: [],
    ...overrides,
  });

export const recolouring = (fingerprint) =>
  finding({
    id: 'c010c010',
    rule: 'visual-change',
    location: undefined,
    fingerprint,
    views: [view()],
  });

/** A comment as a reader sees it. */
export const shown = (body) => new Marked({ gfm: true }).parse(body);

/** A pull request that changes line 41 of site.css and adds app.js, with ways to act on it. */
export async function openShop({ fork = false, permissions = undefined } = {}) {
  const hub = await startGitHub({ files: { 'site.css': lines(100) } });
  onTestFinished(async () => {
    await hub.close();
    expect(hub.violations).toEqual([]);
  });
  const clientWith = (granted) =>
    connect({
      token: hub.token(granted),
      repository: 'acme/shop',
      apiUrl: hub.url,
      serverUrl: hub.url,
      pauseMs: 0,
    });
  const folder = createFolder({
    'images/3f9a1c07.png': await png('red'),
    'images/0b0b0b0b.png': await png('blue'),
  });
  const change = { 'site.css': lines(100).replace('line 41', 'wide'), 'app.js': lines(600) };
  let pushes = 0;

  const shop = {
    hub,
    folder,
    github: clientWith(permissions),
    /** The client of another job. */
    another: () => clientWith(permissions),
    head: await hub.push('feature', change, { fork }),
    pull: await hub.openPull({ branch: 'feature', fork }),
    async push() {
      shop.head = await hub.push('feature', { 'notes.txt': `${++pushes}\n` }, { fork });
    },
    publish(findings, { coverage = [], head = shop.head, ...options } = {}) {
      const commits = { base: 'a'.repeat(40), head, policy: 'a'.repeat(40) };
      const run = { failOn: 'error', mode: 'gate', commits, trace: [] };
      const report = assembleReport([{ findings, coverage }], run);
      return publish(shop.github, { report, folder, pull: shop.pull, ...options });
    },
    handle: (event) =>
      handleCommands(shop.github, { pull: shop.pull, commentId: event.comment.id }),
    /** Comments, lets the command run, and returns the last comment. */
    async say(user, body) {
      await shop.handle(await hub.comment(shop.pull, user, body));
      return hub.comments(shop.pull).at(-1).body;
    },
    check: (sha = shop.head) => hub.checks(sha).at(-1),
    summary: () => hub.comments(shop.pull).find(({ body }) => body.includes('lookgate:summary')),
    threads: () => hub.threads(shop.pull),
    writes: () =>
      hub.requests.filter(({ method, path }) => method !== 'GET' && !path.endsWith('graphql')),
  };
  return shop;
}
