import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';
import type { Page } from 'playwright-core';
import type { Lease } from '../browser/lease.ts';
import { leaseBrowser } from '../browser/warm.ts';
import { withinTime } from '../sandbox/time-limit.ts';
import { Shelf } from './shelf.ts';

/** More pages than this cost more memory than they save time. */
export const PAGES_AT_ONCE = Math.min(availableParallelism(), 2);
const TIMEOUT_MS = 60_000;
const TOO_SLOW = `the page did not answer within ${TIMEOUT_MS / 1000} s`;
/** What a page has decoded and drawn is freed only when it closes. */
const USES_OF_A_PAGE = 100;
/** Each helper process costs some 50 MB. */
const FEWER_PROCESSES = [
  '--no-zygote',
  '--in-process-gpu',
  '--enable-features=NetworkServiceInProcess2',
];
const BLANK = Buffer.from('<!doctype html><meta charset="utf-8"><body></body>');

export interface Studio {
  /**
   * Lends a warm page, as the last work of the same `purpose` left it. It can load only what is
   * on offer. A page is thrown away if `work` fails or closes it.
   */
  use<T>(work: (page: Page) => Promise<T>, purpose?: string): Promise<T>;
  /** Gives an address for bytes, or for the file at a path. */
  offer(content: Buffer | string, type: string): string;
  withdraw(url: string): void;
  close(): Promise<void>;
}

interface WarmPage {
  page: Page;
  uses: number;
}

async function discard({ page }: WarmPage): Promise<void> {
  // It may have gone with its browser.
  await page
    .context()
    .close()
    .catch(() => undefined);
}

/** Starts nothing until a page is needed. */
export function openStudio(pages: number = PAGES_AT_ONCE): Studio {
  const shelf = new Shelf();
  const blank = shelf.offer(BLANK, 'text/html');
  const queue = new PQueue({ concurrency: pages });
  const idle = new Map<string, WarmPage[]>();
  let started: Promise<{ lease: Lease; proxy: string }> | undefined;

  function forget(): void {
    started = undefined;
    idle.clear();
  }

  async function start(): Promise<{ lease: Lease; proxy: string }> {
    const lease = await leaseBrowser(FEWER_PROCESSES);
    lease.browser.connection.once('closed', forget);
    return { lease, proxy: await shelf.listen() };
  }

  async function openPage(): Promise<WarmPage> {
    started ??= start();
    const { lease, proxy } = await started;
    const page = await lease.newPage({
      proxy: { server: proxy, bypass: '<-loopback>' },
      serviceWorkers: 'block',
      acceptDownloads: false,
      locale: 'en-US',
      timezoneId: 'UTC',
    });
    await page.goto(blank);
    return { page, uses: 0 };
  }

  async function lend<T>(work: (page: Page) => Promise<T>, purpose: string): Promise<T> {
    const warm = idle.get(purpose)?.pop() ?? (await openPage());
    let isReusable = false;
    try {
      const result = await withinTime(work(warm.page), TIMEOUT_MS, TOO_SLOW);
      warm.uses += 1;
      isReusable = warm.uses < USES_OF_A_PAGE && !warm.page.isClosed();
      return result;
    } finally {
      if (isReusable) idle.set(purpose, [...(idle.get(purpose) ?? []), warm]);
      else await discard(warm);
    }
  }

  return {
    use: (work, purpose = 'any') => queue.add(() => lend(work, purpose)),
    offer: (content, type) => shelf.offer(content, type),
    withdraw: (url) => shelf.withdraw(url),
    async close() {
      const running = await started?.catch(() => undefined);
      running?.lease.browser.connection.off('closed', forget);
      forget();
      await running?.lease.release();
      shelf.close();
    },
  };
}
