import { InvalidArgumentError } from 'commander';
import { isViewportSize, MAX_VIEWPORT_PX, MIN_VIEWPORT_PX } from '../config/viewport.ts';
import type { Shard } from '../report/schema.ts';
import { isShard, MAX_SHARDS } from '../report/shard.ts';

export const FORMATS = ['text', 'json', 'sarif', 'markdown'] as const;
export const STEPS = ['review', 'pages', 'posters', 'steps'] as const;

export type Format = (typeof FORMATS)[number];
export type Step = (typeof STEPS)[number];

export interface OutputOptions {
  format: Format;
  out?: string;
}

export function parseWidths(text: string): [number, number] {
  const match = /^(\d+)(?:-(\d+))?$/.exec(text);
  const from = Number(match?.[1]);
  const to = Number(match?.[2] ?? from);
  if (isViewportSize(from) && isViewportSize(to) && from <= to) return [from, to];
  throw new InvalidArgumentError(
    `Give a width (640) or a rising range (320-1400), from ${MIN_VIEWPORT_PX} to ${MAX_VIEWPORT_PX}.`,
  );
}

export function parsePixels(text: string): number {
  if (/^\d+$/.test(text) && isViewportSize(Number(text))) return Number(text);
  throw new InvalidArgumentError(
    `Give a whole number of pixels, from ${MIN_VIEWPORT_PX} to ${MAX_VIEWPORT_PX}.`,
  );
}

/** `earlier` holds the steps of an earlier `--only` on the same command line. */
export function parseSteps(text: string, earlier: Step[] = []): Step[] {
  const steps = text.split(',').map((name) => {
    const step = STEPS.find((known) => known === name.trim());
    if (step) return step;
    throw new InvalidArgumentError(`Choose from ${STEPS.join(', ')}, with commas between them.`);
  });
  return [...new Set([...earlier, ...steps])];
}

export function parseShard(text: string): Shard {
  const [, index, total] = /^(\d+)\/(\d+)$/.exec(text) ?? [];
  const shard = { index: Number(index), total: Number(total) };
  if (isShard(shard)) return shard;
  throw new InvalidArgumentError(
    `Give I/N, such as 2/4, with I from 1 to N, and N up to ${MAX_SHARDS}.`,
  );
}

/** An unset shell variable gives an empty value, which must not silently mean the default. */
export function parseText(text: string): string {
  if (text) return text;
  throw new InvalidArgumentError('It cannot be empty.');
}

/** For an option that may be given several times. */
export function parseRepeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, parseText(text)];
}

export function parsePull(text: string): number {
  if (/^#?[1-9]\d{0,8}$/.test(text)) return Number(text.replace('#', ''));
  throw new InvalidArgumentError("Give the pull request's number.");
}

export function parseUrl(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return text;
  throw new InvalidArgumentError('Give an address that starts with http:// or https://.');
}

export const CDP_HELP = 'use the login of your own browser, such as http://127.0.0.1:9222';
