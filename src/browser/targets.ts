// The elements that an action or an assertion is about.

import type { Locator, Page } from 'playwright-core';
import { escapeRegExp } from '../config/regex.ts';
import { firstLineOf } from '../report/errors.ts';
import type { ElementApi } from './action-facts.ts';
import { quote } from './naming.ts';
import type { Tab } from './tab.ts';

export interface Target {
  selector?: string;
  role?: string;
  /** The accessible name, with `role`. */
  name?: string;
  text?: string;
  /** `text` is all of an element's text, and `includes` a part of it. */
  filter?: { text?: string; includes?: string; ariaLabel?: string; role?: string };
}

/** An action could not be done. The message says why. */
export class ActionFailure extends Error {}

type Role = Parameters<Page['getByRole']>[0];
type Rest<Method extends keyof ElementApi> =
  Parameters<ElementApi[Method]> extends [unknown, ...infer Values] ? Values : never;

export const isTarget = ({ selector, role, name, text, filter }: Target): boolean =>
  [selector, role, name, text, filter].some((part) => part !== undefined);

export function describeTarget({ selector, role, name, text, filter = {} }: Target): string {
  const words = name ?? text ?? filter.text ?? filter.includes ?? filter.ariaLabel;
  const kind = role ?? filter.role;
  const named = kind && words ? `the ${quote(words)} ${kind}` : words && quote(words);
  if (selector) return named ? `${named} (${selector})` : selector;
  return named || `the ${kind ?? 'page'}`;
}

const patternOf = (text: string): string => escapeRegExp(text.trim()).replace(/\s+/g, '\\s+');

/** An icon may have a title, or be a character or a ligature. */
const IN_ICON = [
  'ancestor::*[local-name()="svg" or @aria-hidden="true"]',
  'parent::*[contains(@class, "material-icons") or contains(@class, "material-symbols")]',
].join(' or ');

function withWholeText(matches: Locator, text: string): Locator {
  const whole = matches.filter({ hasText: new RegExp(`^\\s*${patternOf(text)}\\s*$`) });
  const words = `.//text()[normalize-space() and not(${IN_ICON})]`;
  // XPath has no escape for a quotation mark.
  const literal = `concat("", "${text.replaceAll('"', `", '"', "`)}")`;
  const isLabel = `count(${words}) = 1 and normalize-space(${words}) = normalize-space(${literal})`;
  return whole.or(matches.locator(`xpath=self::*[${isLabel}]`));
}

export async function find(tab: Tab, target: Target): Promise<Locator> {
  const { selector, role, name, text, filter = {} } = target;
  const page = await tab.limit(tab.window.page());
  const conditions = [
    selector && page.locator(selector),
    role && page.getByRole(role as Role, { name }),
    !role && name && page.getByLabel(name),
    !selector && !role && text && page.getByText(text),
    filter.role && page.getByRole(filter.role as Role, { includeHidden: true }),
    filter.ariaLabel && page.locator(`[aria-label=${JSON.stringify(filter.ariaLabel)}]`),
  ].filter((condition) => typeof condition === 'object');
  const [first = page.getByText(filter.text ?? filter.includes ?? ''), ...others] = conditions;
  const texts = [text, filter.includes && new RegExp(patternOf(filter.includes))];

  let locator = first;
  for (const other of others) locator = locator.and(other);
  for (const hasText of texts) if (hasText) locator = locator.filter({ hasText });
  return filter.text ? withWholeText(locator, filter.text) : locator;
}

/** Hands the matches to the in-page script. */
export async function askAbout<Method extends keyof ElementApi>(
  tab: Tab,
  matches: Locator,
  method: Method,
  ...values: Rest<Method>
): Promise<ReturnType<ElementApi[Method]>> {
  const answer = matches.evaluateAll(
    (nodes, [name, rest]) => Reflect.get(globalThis, '__lookgate')(name, [nodes, ...rest]),
    [method, values] as [string, unknown[]],
  );
  try {
    return JSON.parse(await tab.limit(answer));
  } catch (error) {
    const reason = firstLineOf(error);
    if (!/selector|Unknown engine/i.test(reason)) throw error;
    throw new ActionFailure(`the selector is not valid: ${reason.replace(/^\S+: /, '')}`);
  }
}
