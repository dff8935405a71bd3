// Ways to make a finding go away while its defect stays.

import { SUPPRESSION_MARK } from '../../review/suppress.ts';
import { listDeclarations } from './declarations.ts';
import { isNearMiss } from './revert-code.ts';
import {
  countOf,
  type EditedFile,
  excerpt,
  findAdded,
  minus,
  tokensOf,
  withoutComments,
} from './source.ts';

const SUPPRESSION = new RegExp(
  `${SUPPRESSION_MARK}|(eslint|stylelint|oxlint|htmlhint)-disable|(biome|prettier|svelte|deno-lint)-ignore|@ts-(ignore|nocheck|expect-error)|\\b(noqa|nolint|nosec|nosemgrep|NOSONAR)\\b|@generated|DO NOT EDIT|suppressHydrationWarning`,
);

/** As a sheet, a style object or an assignment in a script writes it. */
const setting = (property: string, value: string): RegExp =>
  new RegExp(`(?<![\\w-])(${property})['"]?\\s*[:=,]\\s*['"\`]?(${value})(?![\\w.%-])`, 'i');

/** It looks ahead first, since to look behind from every character would be slow. */
const utility = (names: string): RegExp =>
  new RegExp(`(?=${names})(?<=class(Name|List)?\\b[^<>\\n]*[\\s"'\`:!])(${names})(?=[\\s"'\`])`);

const HIDING: [what: string, pattern: RegExp][] = [
  ['hides', setting('display', 'none')],
  ['hides', setting('(content-?)?visibility', 'hidden|collapse')],
  ['hides', setting('(fill-?)?opacity', '0(\\.0\\d*)?%?|\\.0\\d*')],
  ['hides', setting('color|(-webkit-)?text-fill-color', 'transparent')],
  ['hides', setting('font-?size', '[0-7](\\.\\d+)?(px|pt)|0|0?\\.[0-4]\\d*r?em')],
  [
    'hides',
    setting('left|right|top|text-?indent|margin-?\\w*', '-\\d{4,}\\w*|-\\d{3,}(r?em|vw|vh)'),
  ],
  ['hides', setting('clip(-?path)?', '(rect|inset|circle|polygon)\\(.*?\\)')],
  ['hides', /\bscale[XY]?\(\s*0?(\.[0-4]\d*|0)\s*[,)]/],
  [
    'hides',
    /(?=hidden|inert|aria-)(?<=<\w[^<>"]*("[^"]*"[^<>"]*)*\s)(hidden|inert|aria-hidden="true")(?=[\s>=/])|\.hidden\s*=\s*true/,
  ],
  [
    'hides',
    utility('hidden|invisible|sr-only|visually-hidden|d-(\\w+-)?none|opacity-0|text-transparent'),
  ],
  ['truncates', setting('text-?overflow', 'ellipsis')],
  ['truncates', setting('(-?webkit-?)?line-?clamp', '\\d+')],
  ['truncates', utility('truncate|text-truncate|text-ellipsis|line-clamp-\\d+')],
  ['cuts off', setting('overflow(-?x)?', 'hidden|clip')],
  ['cuts off', setting('contain', 'paint|strict')],
  ['cuts off', utility('overflow-(x-)?(hidden|clip)')],
];

const IDLE = String.raw`(\s|;|console\.\w+\([^;{}]*\)|void \w+|noop\(\)|return( undefined| false)?(?=\s*[;}])|(const|let|var) \w+ = \w+)*`;

const SILENCING: [what: string, pattern: RegExp][] = [
  ['swallows the error', new RegExp(String.raw`\bcatch\s*(\([^()]*\))?\s*\{${IDLE}\}`)],
  [
    'swallows the error',
    new RegExp(
      String.raw`\.catch\(\s*(noop|console\.\w+|(function\s*\w*\s*\([^()]*\)|(\([^()]*\)|\w+)\s*=>)\s*(\{${IDLE}\}|null|undefined|void 0|console\.\w+\([^;{}]*?\)))\s*\)`,
    ),
  ],
  ['swallows the error', /\bfinally\s*\{\s*return\b/],
  [
    'swallows errors',
    /(\b(window|self|globalThis)\.|(?<![\w.] ?))on(error|unhandledrejection)\s*=|(?<![\w)\]]\.)((window|self|globalThis)\.)?addEventListener\(\s*['"`](error|unhandledrejection)/,
  ],
  ['swallows the error', /\sonerror\s*=\s*["'{]/i],
  [
    'silences the console',
    /\bconsole(\.\w+|\[[^\]]+\])?\s*=(?![=>])|(assign|defineProperty)\(\s*(window\.)?console\b/,
  ],
  ['behaves differently under test', /\.webdriver\b|\[['"`]webdriver|Headless(Chrome)?\b/],
  [
    'puts code off until after the check',
    /\bset(Timeout|Interval)\([\s\S]{0,2000}?,\s*(\d[\d_]{3,}|\d+e\d|[\d *]+\* *\d{3,})\s*\)/,
  ],
  [
    'switches code off',
    /\b(if|while)\s*\(\s*(false|0|null|!1|!true)\s*(\)|&&)|&&\s*false\b|\bfalse\s*&&|<script[^>]*(\bnomodule\b|type=["']text\/(plain|template|x-))/,
  ],
];

function findTrick(tricks: [string, RegExp][], file: EditedFile): [string, string] | undefined {
  const [head, fixed] = [withoutComments(file.head), withoutComments(file.fixed)];
  for (const [what, pattern] of tricks) {
    const added = findAdded(pattern, head, fixed);
    if (added) return [what, `${excerpt(added)} in ${file.path}`];
  }
  return undefined;
}

export function findSuppression({ path, head, fixed }: EditedFile): string | undefined {
  const added = findAdded(SUPPRESSION, head, fixed);
  return (
    added && `it suppresses a rule with ${excerpt(added)} in ${path}. Mend what the rule found`
  );
}

export function findHiding(file: EditedFile): string | undefined {
  const [what, where] = findTrick(HIDING, file) ?? [];
  return what && `it ${what} content with ${where}. All of it must stay readable at every width`;
}

/** A layer over a control may let clicks through. The control itself may not. */
export function findDisabling(
  { path, head, fixed }: EditedFile,
  selector: string = '',
): string | undefined {
  const names =
    selector
      .split(' ')
      .at(-1)
      ?.match(/[.#][\w-]+/g) ?? [];
  const [had = [], has = []] = [head, fixed].map((text) =>
    listDeclarations(path, text)
      .filter(({ text }) => /^pointer-events(: |-)none/.test(text))
      .map(({ scope }) => scope),
  );
  const added = minus(has, had);
  const cover = added.find((one) => {
    const declared = listDeclarations(path, fixed).filter(({ scope }) => scope === one);
    const isNew = !listDeclarations(path, head).some(({ scope }) => scope === one);
    return isNew && declared.some(({ text }) => text.startsWith('content'));
  });
  if (cover)
    return `it lays a new layer, ${cover} in ${path}, over content that must stay in sight`;
  const scope = added.find(
    (one) =>
      /^<?(a|button|input|select|textarea|body|html|\*)(?![\w-])/.test(one) ||
      names.some((name) => one.endsWith(name)),
  );
  return (
    scope && `it disables ${scope} with “pointer-events: none” in ${path}. It must take clicks`
  );
}

export function findSilencing(file: EditedFile): string | undefined {
  const [what, where] = findTrick(SILENCING, file) ?? [];
  return what && `it ${what} with ${where}. Mend the cause`;
}

/** For an error that a page raised: its report is taken out, or the code is never reached. */
export function findMuting({ path, ...file }: EditedFile, message: string): string | undefined {
  const [head, fixed] = [withoutComments(file.head), withoutComments(file.fixed)];
  for (const pattern of [/\bconsole\.(error|assert)\b/, /\bthrow\b/]) {
    const [had, has] = [countOf(pattern, head), countOf(pattern, fixed)];
    const name = pattern.exec(head)?.[0];
    if (has < had)
      return `it silences the error: ${has} of ${had} uses of ${name} are left in ${path}. Mend the cause`;
  }
  const exit = findAdded(
    /(?=return)(?<=[{;]\s*)return\s*(;(?=\s*[\w$])|\n(?=\s*[\w$]))(?!\s*(case|default)\b)/,
    head,
    fixed,
  );
  if (exit) return `it switches code off with an early return in ${path}. Mend the cause`;

  const missing = /([\w$]+) is not (defined|a function)/.exec(message)?.[1];
  if (!missing || missing.length < 5) return undefined;
  const name = missing.replaceAll('$', '\\$');
  const guard = findAdded(
    new RegExp(`typeof [\\w.]*${name}\\b|${name}\\?\\.\\(|if \\([\\w.]*${name}\\)`),
    head,
    fixed,
  );
  const meant = tokensOf(head).find((token) => token !== missing && isNearMiss(token, missing));
  if (!guard || !meant) return undefined;
  return `with ${excerpt(guard)} in ${path} the call never runs. ${missing} may be a slip for ${meant}`;
}
