import sharp from 'sharp';
import { expect, test } from 'vitest';
import { PLAIN_SITE, script, style } from './projects.ts';
import { startApp, until } from './support.ts';

const RENDER_MS = 280_000;

const finished = (app, sha) => until(() => app.check(sha)?.conclusion && app.check(sha), RENDER_MS);

test("a fork's bad push goes from queued to blocked, with a picture behind a signed link", async () => {
  const app = await startApp({ files: PLAIN_SITE });
  const { hub } = app;
  const { pull, head } = await app.openPull({ ...style(true), ...script(true) }, { fork: true });
  await until(() => hub.threads(pull).length > 0);
  expect(hub.threads(pull)).toMatchObject([{ path: 'total.js', line: 2 }]);
  expect(app.check(head).status).toBe('in_progress');

  await finished(app, head);
  await app.idle();
  expect(hub.checks()).toMatchObject([
    { conclusion: 'failure', statuses: ['queued', 'in_progress', 'completed'] },
  ]);
  expect(hub.threads(pull)).toMatchObject([
    { path: 'total.js', line: 2 },
    { path: 'site.css', line: 3 },
  ]);
  expect(app.summaries(pull)).toMatchObject([{ user: 'lookgate[bot]' }]);

  const [, source] = hub.threads(pull)[1].comments[0].body.match(/<img [^>]*?src="([^"]+)"/);
  const link = source.replaceAll('&amp;', '&');
  expect(link).toContain(app.server.url);
  const picture = await sharp(await (await fetch(link)).arrayBuffer()).metadata();
  expect(picture.width).toBeGreaterThan(100);
  const unsigned = link.replace(/[\w-]{32,}/g, (signature) => 'a'.repeat(signature.length));
  expect([403, 404]).toContain((await fetch(unsigned)).status);
  expect(await (await fetch(app.check(head).details_url)).text()).toContain('overflow');

  expect(hub.refs('refs/lookgate')).toEqual([]);
  for (const { secret, repositories } of hub.mintedTokens()) {
    expect(repositories).toEqual(['acme/shop']);
    expect(app.server.log).not.toContain(secret);
  }
}, 300_000);

test('the Fix button opens a pull request with a proved fix', async () => {
  const app = await startApp({ files: PLAIN_SITE });
  const { hub } = app;
  const { head } = await app.openPull(style(true));
  const { id } = await finished(app, head);
  const press = await hub.deliver('check_run', hub.press(id, 'writer', 'fix'));
  await hub.redeliver(press);
  await until(() => hub.pulls().length > 1, RENDER_MS);
  await app.idle();

  const [, fix, ...more] = hub.pulls();
  expect(more).toEqual([]);
  expect(fix).toMatchObject({ base: { ref: 'feature' }, user: { login: 'lookgate[bot]' } });
  expect(hub.git.run(['show', `${fix.head.sha}:site.css`])).toContain('max-width: 612px');
  expect(fix.body.match(/<img /g)).toHaveLength(2);
}, 600_000);
