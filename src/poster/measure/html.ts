import type { Page } from 'playwright-core';
import type { HtmlFacts } from '../../browser/ruler-facts.ts';
import { messageOf } from '../../report/errors.ts';
import { withinTime } from '../../sandbox/time-limit.ts';
import type { Studio } from '../studio.ts';
import { badRequest, type RequestOf } from './request.ts';
import { callRuler } from './ruler.ts';

export interface HtmlMeasurement extends HtmlFacts {
  kind: 'html';
}

/**
 * Whatever could outlast its request. A wrong match only costs time, and what is missed cannot
 * run, since the shared frame allows no script.
 */
const ACTIVE = /<script|[\s"'/]on[a-z]+\s*=|http-equiv/i;

/** WebRTC alone would get past the studio's proxy. */
const NO_WEBRTC = 'delete window.RTCPeerConnection; delete window.webkitRTCPeerConnection;';

async function measureIn(page: Page, request: RequestOf<'html'>, runsScripts: boolean) {
  const { html, width, height, timeout } = request;
  const tooSlow = `it did not finish within ${timeout} s. End its scripts, or raise the timeout`;
  try {
    const measuring = callRuler(page, 'html', { html, width, height, runsScripts });
    return await withinTime(measuring, timeout * 1000, tooSlow);
  } catch (error) {
    const reason = messageOf(error).replace(/^page\.evaluate: (Error: )?|\.?\n.*/gs, '');
    throw badRequest(`Cannot measure the HTML: ${reason}.`);
  }
}

export async function measureHtml(
  request: RequestOf<'html'>,
  studio: Studio,
): Promise<HtmlMeasurement> {
  if (!ACTIVE.test(request.html)) {
    const facts = await studio.use((page) => measureIn(page, request, false), 'measure-html');
    return { kind: 'html', ...facts };
  }
  // A script may hang later, or change the page's globals, so its page is used once.
  return studio.use(async (page) => {
    await page.context().addInitScript(NO_WEBRTC);
    await page.evaluate(NO_WEBRTC);
    const facts = await measureIn(page, request, true);
    await page.context().close();
    return { kind: 'html', ...facts };
  }, 'measure-script');
}
