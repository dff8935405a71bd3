import { RE2JS } from 're2js';
import { type Box, closest } from '../browser/scene.ts';
import type { Size } from '../browser/tab.ts';
import type { Check } from '../checks/check.ts';
import { CHECKS } from '../checks/index.ts';
import type { Config, Variant } from '../config/schema.ts';
import type { Range } from '../probe/plan.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import type { Severity } from '../report/schema.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';
import { routeMatcher } from '../site/route-globs.ts';

const EVERY_WIDTH: Range = [320, 1400];
const PHONES_BELOW_PX = 768;
const PHONE_HEIGHT_PX = 667;
const SCREEN_HEIGHT_PX = 800;

/** The config, as the page checks ask about it. */
export interface Settings {
  config: Config;
  checks: Check[];
  range: Range;
  viewports: number[];
  sizeAt(width: number): Size;
  isIgnored(message: string): boolean;
  isAllowed(rule: string, route: string, boxes: (Box | undefined)[]): boolean;
  severityOf(rule: string, byDefault: Severity): Severity;
  wouldBlock(severity: Severity): boolean;
}

export interface Overrides {
  widths?: Range;
  height?: number;
}

function textMatcher(entry: string): (message: string) => boolean {
  const [, pattern, flags] = /^\/(.+)\/(i?)$/.exec(entry) ?? [];
  if (!pattern) return (message) => message.includes(entry);
  try {
    const expression = RE2JS.compile(pattern, flags ? RE2JS.CASE_INSENSITIVE : 0);
    return (message) => expression.matcher(message).find();
  } catch (error) {
    const remedy = 'Correct it under ignoreConsole in .lookgate/config.yml';
    throw new UsageError(
      'bad-config',
      `${entry} is not a regular expression: ${messageOf(error)}. ${remedy}.`,
    );
  }
}

/** What every tab is opened with. */
export function conditionsOf(config: Config): { now: number; selectors: string[] } {
  return {
    // Noon of today: a year or a date that was rendered at build time still matches.
    now: new Date().setUTCHours(12, 0, 0, 0),
    selectors: [...config.mask, ...config.allow.flatMap(({ selector }) => selector ?? [])],
  };
}

export function createSettings(config: Config, { widths, height }: Overrides): Settings {
  const range = widths ?? EVERY_WIDTH;
  const inRange = config.viewports.filter(
    (width) => !widths || (width >= range[0] && width <= range[1]),
  );
  const ignored = config.ignoreConsole.map(textMatcher);
  const allowed = config.allow.map((entry) => ({ ...entry, onRoute: routeMatcher(entry.route) }));

  return {
    config,
    checks: CHECKS.filter((check) => config.rules[check.id] !== 'off'),
    range,
    viewports: inRange.length > 0 ? inRange : [range[0]],
    sizeAt: (width) => ({
      width,
      height: height ?? (width < PHONES_BELOW_PX ? PHONE_HEIGHT_PX : SCREEN_HEIGHT_PX),
    }),
    isIgnored: (message) => ignored.some((matches) => matches(message)),
    isAllowed: (rule, route, boxes) =>
      allowed.some(({ selector, ...entry }) => {
        if (entry.rule !== rule || !entry.onRoute(route)) return false;
        const isMarked = ({ element }: Box): boolean =>
          element.marks?.includes(selector ?? '') ?? false;
        return !selector || boxes.some((box) => closest(box, isMarked));
      }),
    severityOf(rule, byDefault) {
      const set = config.rules[rule];
      return set && set !== 'off' ? set : byDefault;
    },
    wouldBlock: (severity) => SEVERITY_RANK[severity] >= SEVERITY_RANK[config.failOn],
  };
}

/** Added for a page with dark styles, unless the config has a dark variant of its own. */
export const DARK: Variant = { name: 'dark', colorScheme: 'dark' };

/** The default variant has no name, and changes nothing. */
export function variantNamed(config: Config, name: string | undefined): Partial<Variant> {
  return [...config.variants, DARK].find((variant) => variant.name === name) ?? {};
}
