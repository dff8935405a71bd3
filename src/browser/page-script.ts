// Puts the script of `in-page/` into every document of a tab, and calls it.

import { readFile } from 'node:fs/promises';
import type { Session } from './chromium/connection.ts';
import type { PageOptions } from './facts.ts';
import { textValues } from './first-visit.ts';
import type { PageApi } from './page-api.ts';
import type { TabOptions } from './tab-options.ts';
import type { Limit } from './time-limit.ts';

// The same address from src/ and from dist/.
export const IN_PAGE_SCRIPT = new URL('../../dist/browser/in-page.js', import.meta.url);

export interface Evaluated {
  value?: unknown;
  /** The first line of what the expression threw. */
  thrown?: string;
}

export class PageScript {
  private identifier?: string;

  constructor(
    private readonly session: Session,
    private readonly limit: Limit,
    private readonly options: TabOptions,
  ) {}

  /** From the next document on, in place of the one that was installed before. */
  async install(login: PageOptions['login']): Promise<void> {
    const { session, identifier } = this;
    const { now, selectors, variant } = this.options;
    const inPage: PageOptions = { now, selectors, storage: textValues(variant.storage), login };
    const code = await readFile(IN_PAGE_SCRIPT, 'utf8');
    const source = `((options) => {${code}})(${JSON.stringify(inPage)})`;
    if (identifier) await session.send('Page.removeScriptToEvaluateOnNewDocument', { identifier });
    const added = await session.send('Page.addScriptToEvaluateOnNewDocument', { source });
    this.identifier = added.identifier;
  }

  async call<Method extends keyof PageApi>(
    method: Method,
    ...values: Parameters<PageApi[Method]>
  ): Promise<Awaited<ReturnType<PageApi[Method]>>> {
    const expression = `__lookgate(${JSON.stringify(method)}, ${JSON.stringify(values)})`;
    const { value, thrown } = await this.run(expression);
    // A page past a limit is told in a sentence of its own.
    if (thrown !== undefined) throw new Error(thrown.replace(/^RangeError: /, ''));
    return JSON.parse(value as string);
  }

  async run(expression: string): Promise<Evaluated> {
    const request = { expression, awaitPromise: true, returnByValue: true };
    const answer = this.session.send('Runtime.evaluate', request);
    const { result, exceptionDetails } = await this.limit(answer);
    if (!exceptionDetails) return { value: result.value };
    const { description, value } = exceptionDetails.exception ?? {};
    return { thrown: description?.split('\n')[0] ?? String(value ?? 'script failed') };
  }
}
