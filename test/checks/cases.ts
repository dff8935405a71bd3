import sharp from 'sharp';
import { expect } from 'vitest';
import { page, scanFiles } from '../support/pages.ts';
import type { Files } from '../support/repo.ts';

/** By name: a page's body or whole document, alone or followed by the other rules it breaks. */
type Pages = Record<string, string | [string, ...string[]]>;

interface Cases {
  broken?: Pages;
  quiet?: Pages;
  /** Of the findings of this rule. */
  severity?: 'error' | 'warning';
  files?: Files;
  widths?: [number, number];
}

const fileOf = (name: string) => `${name.replace(/\W+/g, '-').toLowerCase()}.html`;

/** Scans all pages at once and asserts every rule on each. Returns the messages by page. */
export async function expectRule(rule: string, cases: Cases) {
  const { broken = {}, quiet = {}, severity = 'error', widths = [375, 375] } = cases;
  const files = { ...cases.files };
  const expected: Record<string, string> = {};
  for (const [name, entry] of Object.entries({ ...broken, ...quiet })) {
    const [html, ...others] = typeof entry === 'string' ? [entry] : entry;
    files[fileOf(name)] = html.startsWith('<!doctype') ? html : page(html);
    expected[name] = (name in broken ? [rule, ...others] : others).sort().join(' ');
  }

  const report = await scanFiles(files, widths);
  const actual: Record<string, string> = {};
  const messages: Record<string, string> = {};
  for (const name of Object.keys(expected)) {
    // Findings with one cause merge across pages, so a page is known by its views.
    const found = report.findings.filter(({ views }) =>
      views.some(({ route }) => route === `/${fileOf(name)}`),
    );
    actual[name] = [...new Set(found.map((finding) => finding.rule))].sort().join(' ');
    messages[name] = found.find((finding) => finding.rule === rule)?.message ?? '';
  }

  expect(report.coverage.filter(({ state }) => state === 'failed')).toEqual([]);
  expect(actual).toEqual(expected);
  const own = report.findings.filter((finding) => finding.rule === rule);
  expect(own.filter((finding) => finding.severity !== severity)).toEqual([]);
  return messages;
}

export const PROSE =
  'Every mug is thrown by hand in our studio, glazed twice and fired overnight, so no two of them are quite alike.';
export const TITLE = '<h1>Kiln and Co</h1>';

export const rtl = (body: string) => page(body).replace('lang="en"', 'lang="ar" dir="rtl"');
export const belowFold = (body: string) => `${TITLE}<div style="height:3000px"></div>${body}`;

export const inShadow = (shadow: string, slotted = '') =>
  `${TITLE}<x-card style="display:block"><template shadowrootmode="open">${shadow}</template>${slotted}</x-card>`;

export function inFrame(body: string) {
  const source = page(body).replaceAll('&', '&amp;').replaceAll('"', '&quot;');
  return `${TITLE}<iframe style="width:100%;height:300px;border:0" srcdoc="${source}"></iframe>`;
}

export const inScroller = (body: string) =>
  `${TITLE}<div style="height:200px;overflow-y:auto"><p style="height:900px">Orders</p>${body}</div>`;

/** One defect in each of the places that a check must see into. */
export const everywhere = (body: string): Pages => ({
  'in a shadow root': inShadow(body),
  'in a slot': inShadow('<section><slot></slot></section>', body),
  'in a frame': inFrame(body),
  'deep in a scroller': inScroller(body),
  'below the fold': belowFold(body),
  'right to left': rtl(TITLE + body),
});

export const picture = (width: number, height: number, background = '#246') =>
  sharp({ create: { width, height, channels: 3, background } })
    .png()
    .toBuffer();
