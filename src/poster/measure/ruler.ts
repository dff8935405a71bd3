import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import type { Ruler } from '../../browser/ruler-facts.ts';
import { RULER_SCRIPT } from '../../browser/ruler-script.ts';

const equipped = new WeakSet<Page>();

/** Calls the script in `browser/in-page/ruler/`, which a page is given at its first call. */
export async function callRuler<Method extends keyof Ruler>(
  page: Page,
  method: Method,
  job: Parameters<Ruler[Method]>[0],
): Promise<Awaited<ReturnType<Ruler[Method]>>> {
  if (!equipped.has(page)) {
    await page.evaluate(await readFile(RULER_SCRIPT, 'utf8'));
    equipped.add(page);
  }
  // One string crosses the protocol much faster than a tree of objects.
  const call = `__ruler.${method}(${JSON.stringify(job)}).then(JSON.stringify)`;
  return JSON.parse(await page.evaluate<string>(call));
}
