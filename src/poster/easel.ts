// A warm page as the place where one poster after another is laid out and photographed.

import { readFile } from 'node:fs/promises';
import type { CDPSession, Page } from 'playwright-core';
import type { Rect } from '../browser/facts.ts';
import type { Layout, Order } from './facts.ts';

const SCRIPT = new URL('../../dist/poster/in-page.js', import.meta.url);
/** A page keeps every picture that it has decoded, at four bytes a pixel. */
const MAX_PICTURE_PIXELS = 12_000_000;
const easels = new WeakMap<Page, Easel>();

export class Easel {
  readonly #page: Page;
  readonly #session: CDPSession;
  #picturePixels: number = 0;

  private constructor(page: Page, session: CDPSession) {
    this.#page = page;
    this.#session = session;
  }

  static async on(page: Page): Promise<Easel> {
    const known = easels.get(page);
    if (known) return known;
    const session = await page.context().newCDPSession(page);
    const easel = new Easel(page, session);
    const color = { r: 0, g: 0, b: 0, a: 0 };
    await session.send('Emulation.setDefaultBackgroundColorOverride', { color });
    await easel.#evaluate(await readFile(SCRIPT, 'utf8'));
    easels.set(page, easel);
    return easel;
  }

  async draw(order: Order): Promise<Layout> {
    const { width, height } = order;
    const size = this.#page.viewportSize();
    if (size?.width !== width || size.height !== height) {
      await this.#page.setViewportSize({ width, height });
    }
    const layout = (await this.#evaluate(
      `lookgatePoster.draw(${JSON.stringify(order)})`,
    )) as Layout;
    this.#picturePixels += layout.picturePixels;
    return layout;
  }

  async closeIfFull(): Promise<void> {
    if (this.#picturePixels > MAX_PICTURE_PIXELS) await this.#page.close();
  }

  async hideText(): Promise<void> {
    await this.#evaluate('lookgatePoster.hideText()');
  }

  /** A PNG of the canvas, or of a part of it. */
  async photograph(clip?: Rect & { scale: number }): Promise<Buffer> {
    const options = { format: 'png', optimizeForSpeed: true, clip } as const;
    const { data } = await this.#session.send('Page.captureScreenshot', options);
    return Buffer.from(data, 'base64');
  }

  async #evaluate(expression: string): Promise<unknown> {
    const options = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.#session.send('Runtime.evaluate', options);
    if (!exceptionDetails) return result.value;
    const description = exceptionDetails.exception?.description ?? exceptionDetails.text;
    throw new Error(description.split('\n')[0]?.replace(/^Error: /, ''));
  }
}
