// Edits declarations as a source writes them: CSS, Sass, a style attribute, or a script's object.

import type { Splice } from '../../probe/blame/difference.ts';
import type { Remedy, Widths } from './remedy.ts';
import { indentAt } from './sheets.ts';
import { declarationsOf, queryOf } from './wording.ts';

export interface Written {
  start: number;
  end: number;
  /** In CSS's spelling. A variable of Sass or Less keeps its sign. */
  property: string;
  value: string;
  syntax: 'css' | 'indented' | 'object';
}

const KEY = /(?<![\w$@.-])(["']?)([$@]?[\w-]+)\1\s*:\s*/g;
const OBJECT_VALUE = /^(?:(["'`]).*?\1|-?[\d.]+|[\w$.]+)(?=\s*(?:,|\}|$))/;
const CSS_VALUE = /^(?:#\{.*?\}|\$\{.*?\}|\((?:[^()]|\([^()]*\))*\)|(?!\/[*/]|!)[^;{}"'`])+/;
const BEFORE_SELECTOR = /[;{}`]|\*\/|<style.*?>|\/\/.*/;
const SHEET = /\.(s?css|less|pcss)$/;

const toKebab = (name: string): string =>
  /^(--|[$@])/.test(name) ? name : name.replace(/[A-Z]/g, (big) => `-${big.toLowerCase()}`);
const toCamel = (name: string): string =>
  name.replace(/-(\w)/g, (_, small: string) => small.toUpperCase());

const lineStart = (text: string, offset: number): number =>
  text.slice(0, offset).lastIndexOf('\n') + 1;

function isInSheet(path: string, before: string): boolean {
  return SHEET.test(path) || before.lastIndexOf('<style') > before.lastIndexOf('</style');
}

export function declarationsOn(
  { path, text }: { path: string; text: string },
  line: number,
): Written[] {
  const lines = text.split('\n', line);
  const own = (lines.at(-1) ?? '').trimEnd();
  const offset = lines.slice(0, -1).reduce((sum, { length }) => sum + length + 1, 0);
  const isIndented = /\.(sass|styl)$/.test(path);
  const plain = isIndented ? 'indented' : 'css';
  const isCss = isIndented || isInSheet(path, text.slice(0, offset + own.length));
  return [...own.matchAll(KEY)].flatMap(({ 0: lead, 2: key = '', index }): Written[] => {
    const rest = own.slice(index + lead.length);
    const inObject = isCss ? undefined : OBJECT_VALUE.exec(rest)?.[0];
    const value = inObject ?? CSS_VALUE.exec(rest)?.[0].trimEnd();
    if (!value) return [];
    const start = offset + index;
    const syntax = inObject ? 'object' : plain;
    return [
      { start, end: start + lead.length + value.length, property: toKebab(key), value, syntax },
    ];
  });
}

function asEntry(property: string, value: string, model: Written, text: string): string {
  const nearby = model.value + text.slice(lineStart(text, model.start), model.start);
  const quote = /^["']/.exec(model.value)?.[0] ?? (/="[^"]*$/.test(nearby) ? "'" : quoteOf(text));
  const key = property.startsWith('--') ? quote + property + quote : toCamel(property);
  // React takes a bare number for pixels, but Vue does not, so only the author's way is followed.
  const isBare =
    /^[\d.]+$/.test(value) || (/^[\d.]+$/.test(model.value) && /^[\d.]+px$/.test(value));
  if (value === model.value) return `${key}: ${value}`;
  return `${key}: ${isBare ? value.replace('px', '') : quote + value + quote}`;
}

const quoteOf = (text: string): string => /from (["'])/.exec(text)?.[1] ?? "'";

/** Writes declarations in place of one, or after it. */
export function rewrite(text: string, at: Written, set: Remedy['set'], keeps: boolean): Splice {
  const { start, end, syntax } = at;
  const entries =
    syntax === 'object'
      ? Object.entries(set).map(([property, value]) => asEntry(property, value, at, text))
      : declarationsOf(set);
  const isAlone = text.slice(lineStart(text, start), start).trim() === '';
  const gap = isAlone ? `\n${indentAt(text, start)}` : ' ';
  const separator = { css: ';', indented: '', object: ',' }[syntax] + gap;
  if (!keeps) return { start, end, text: entries.join(separator) };
  const after = end + (/^\s*!\w+/.exec(text.slice(end))?.[0].length ?? 0);
  return { start: after, end: after, text: separator + entries.join(separator) };
}

/** The offset of the brace that no other pairs with, from `start` in one direction. */
function braceFrom(text: string, start: number, step: 1 | -1): number | undefined {
  const [opens, closes] = step === 1 ? '{}' : '}{';
  for (let at = start, depth = 0; at >= 0 && at < text.length; at += step) {
    if (text[at] === opens) depth++;
    if (text[at] === closes && depth-- === 0) return at;
  }
  return undefined;
}

/** Undefined where a declaration is in no rule with a selector. */
export function ruleAround(
  text: string,
  at: Written,
): { selector: string; open: number; close: number } | undefined {
  const [open, close] = [braceFrom(text, at.start, -1), braceFrom(text, at.end, 1)];
  if (at.syntax !== 'css' || open === undefined || close === undefined) return undefined;
  const before = text.slice(0, open).split(BEFORE_SELECTOR).at(-1) ?? '';
  const selector = before.trim().replace(/\s+/g, ' ');
  return /^$|^@|[)=$]$/.test(selector) ? undefined : { selector, open, close };
}

/** The rule around a declaration once more, right after itself and under a query. */
export function underQuery(
  text: string,
  at: Written,
  set: Remedy['set'],
  widths: Widths,
): Splice | undefined {
  const rule = ruleAround(text, at);
  if (!rule) return undefined;
  const { selector, open, close } = rule;
  const indent = indentAt(text, open);
  const unit = indentAt(text, at.start).slice(indent.length) || '  ';
  const body = declarationsOf(set).map((declaration) => `${unit}${unit}${declaration};`);
  const lines = [`${queryOf(widths)} {`, `${unit}${selector} {`, ...body, `${unit}}`, '}'];
  const block = lines.map((line) => `\n${indent}${line}`).join('');
  return { start: close + 1, end: close + 1, text: `\n${block}` };
}
