// Small pieces that several parts of report.html use.

import { type Markup, markup } from '../markup.ts';

/** The class that colours a part. */
export type Tone = 'fail' | 'incomplete' | 'pass' | 'quiet';

export function fold(summary: string, content: Markup | Markup[]): Markup {
  return markup`<details><summary>${summary}</summary>${content}</details>`;
}

export function fact(term: string, values: (Markup | string)[]): Markup | false {
  const rows = values.map((value) => markup`<dd>${value}</dd>`);
  return values.length > 0 && markup`<dt>${term}</dt>${rows}`;
}

export function facts(...rows: (Markup | false)[]): Markup | false {
  return rows.some(Boolean) && markup`<dl>${rows}</dl>`;
}

export function percent(share: number): string {
  return `${Number((share * 100).toFixed(2))}%`;
}
