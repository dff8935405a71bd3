// Styles as one list, whether a sheet, an attribute, a class, a script or a poster's spec sets them.

import { parse as parseColour, rgb } from 'culori';
import { isScript, isStyleSheet, withoutComments } from './source.ts';
import { readSpec } from './words.ts';

export interface Declaration {
  /** What it styles: the last part of a selector, or a tag. */
  scope: string;
  /** The queries under which it applies, or a class's variant. */
  condition: string;
  property: string;
  value: string;
  /** As it was written. */
  text: string;
  isClass?: boolean;
}

const ALWAYS =
  /^@media\s*(all|screen|\(min-width:\s*[012]?\d?\d(px)?\)|\(max-width:\s*([2-9]\d{3}|\d{5,})px\))$|^@(layer|supports)/;
const IN_SCRIPT =
  /\b((?:min|max)?-?(?:width|height)|(?:background-?)?color|background|opacity|white-?space|font-?size|flex[\w-]*|grid[\w-]*|margin[\w-]*|padding[\w-]*|gap|position|top|left|right|bottom)['"]?\s*[:=]\s*(?:(['"`])(.*?)\2|([^,;}\n]+))/gi;
const REM_PX = 16;

const kebab = (name: string): string =>
  name
    .replace(/(?<=[a-z])[A-Z]/g, '-$&')
    .toLowerCase()
    .replace(/^background-color$/, 'background');

function declare(scope: string, condition: string, name: string, written: string): Declaration {
  const value = written
    .toLowerCase()
    .replace(/!\s*important/, '')
    .trim()
    .replace(/^calc\(\s*([\d.]+\w*)\s*\)$/, '$1')
    .replace(/([\d.]+)rem\b/g, (_, size: string) => `${Number(size) * REM_PX}px`)
    .replace(/\s+/g, ' ');
  return { scope, condition, property: kebab(name), value, text: `${name}: ${written.trim()}` };
}

/** Tolerates Sass and Less, which a CSS parser refuses. */
function inSheet(css: string, outer: string = ''): Declaration[] {
  const open: string[] = [];
  const found: Declaration[] = [];
  for (const [, body = '', end] of `${css};`.matchAll(/([^{};]*)([{};])/g)) {
    if (end === '{') {
      open.push(body.trim());
      continue;
    }
    const [, name, value] = /^\s*([\w$@-]+)\s*:([\s\S]+)$/.exec(body) ?? [];
    const selector = open.findLast((prelude) => !prelude.startsWith('@')) ?? outer;
    const queries = open.filter((prelude) => prelude.startsWith('@') && !ALWAYS.test(prelude));
    const scope = selector.split(/[\s>+~]+/).at(-1) ?? '';
    if (name && value) found.push(declare(scope, queries.join(' '), name, value));
    if (end === '}') open.pop();
  }
  return found;
}

function fromClass(scope: string, text: string): Declaration {
  const [, condition = '', name = ''] = /^((?:[^:[]+(?:\[.*?\])?:)*)!?(.*)$/.exec(text) ?? [];
  const [, property = name, value = ''] = /^(-?(?:m(?:in|ax)-)?[^-]+)-(.*)$/.exec(name) ?? [];
  return {
    ...declare(scope, condition, property, value.replace(/^\[|\]$/g, '')),
    text,
    isClass: true,
  };
}

function inTags(markup: string): Declaration[] {
  const attributes = markup.matchAll(/\s(style|class(?:Name)?)=\{?(["'`])([\s\S]*?)\2/g);
  return [...attributes].flatMap(({ 1: name, 3: value = '', index }) => {
    const scope = /^<[\w.-]*/.exec(markup.slice(markup.lastIndexOf('<', index), index))?.[0] ?? '';
    if (name === 'style') return inSheet(value, scope);
    return (value.match(/\S+/g) ?? []).map((text) => fromClass(scope, text));
  });
}

function inScript(code: string): Declaration[] {
  return [...code.matchAll(IN_SCRIPT)].map(([, name = '', , quoted, plain = '']) =>
    declare('script', '', name, quoted ?? plain),
  );
}

function inData(data: unknown, scope: string): Declaration[] {
  return Object.entries(data ?? {}).flatMap(([key, value]) => {
    if (typeof value === 'object') return inData(value, `${scope}.${key}`);
    return key === 'content' ? [] : [declare(scope, '', key, String(value))];
  });
}

export function listDeclarations(path: string, text: string): Declaration[] {
  const spec = readSpec(path, text);
  if (spec) return inData(spec, '');
  const code = withoutComments(text);
  if (isStyleSheet(path)) return inSheet(code);
  if (isScript(path)) return [...inTags(code), ...inScript(code)];
  const blocks = [...code.matchAll(/<(style|script)\b[^>]*>([\s\S]*?)<\/\1>/gi)];
  const inBlocks = blocks.flatMap(([, tag, body = '']) =>
    tag?.toLowerCase() === 'style' ? inSheet(body) : inScript(body),
  );
  return [...inBlocks, ...inTags(code)];
}

/** Whether nobody could tell two values apart, such as `#fff` and `white`, or 600px and 601px. */
export function isSameValue(a: string, b: string): boolean {
  if (a === b) return true;
  const [one, other] = [a, b].map((value) =>
    /^\d/.test(value) ? undefined : rgb(parseColour(value)),
  );
  if (one && other) {
    const distances = (['r', 'g', 'b', 'alpha'] as const).map((channel) =>
      Math.abs((one[channel] ?? 1) - (other[channel] ?? 1)),
    );
    return Math.max(...distances) < 1.5 / 255;
  }
  const [first, second] = [a, b].map((value) => /^(-?[\d.]+)([a-z%]*)$/.exec(value));
  if (!first || !second) return false;
  const [x, y] = [Number(first[1]), Number(second[1])];
  return (x === 0 || first[2] === second[2]) && Math.abs(x - y) <= Math.abs(x) * 0.005;
}
