import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { ensureBrowser } from '../../src/browser/install.ts';
import type { Inspection } from '../../src/gate/inspect.ts';
import { createFolder } from '../support/repo.ts';
import { deadOrigin, startServer } from '../support/server.ts';
import { connect } from './client.ts';

test("with --cdp, a tool sees a page with the login of the user's browser", async () => {
  const origin = await startServer(({ headers }, response) => {
    response.setHeader('content-type', 'text/html');
    response.end(
      `<title>${headers.cookie === 'user=1' ? 'Account' : 'Log in'}</title><h1>Shop</h1>`,
    );
  });
  const cdp = await deadOrigin();
  const own = await chromium.launchPersistentContext(createFolder(), {
    executablePath: await ensureBrowser(),
    args: [`--remote-debugging-port=${new URL(cdp).port}`],
  });
  onTestFinished(() => own.close());
  const tab = await own.newPage();
  await tab.goto(origin);
  await tab.evaluate("document.cookie = 'user=1'");

  const { call } = await connect(createFolder(), ['--cdp', cdp]);
  const { data } = await call<Inspection>('inspect', { target: origin });
  expect(data.title).toBe('Account');
});
