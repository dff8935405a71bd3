// A poster in the summary, before and after the change.

import { markup } from '../../output/markup.ts';
import { picturesOfPoster } from '../../output/posters.ts';
import type { RunRecord } from '../run-record.ts';
import { type Context, link, name } from './finding.ts';

/** Two fit side by side in a comment. */
const PICTURE_WIDTH_PX = 320;

export function posterCardOf(poster: RunRecord['posters'][number], { record }: Context): string {
  const title = `${name(poster.path)} · ${poster.summary}`;
  const pictures = picturesOfPoster(poster);
  const cells = pictures.flatMap(({ label, image }) => {
    const url = Object.hasOwn(record.pictures, image) ? record.pictures[image] : undefined;
    const tag = url && markup`<img src="${url}" width="${PICTURE_WIDTH_PX}" alt="${label}">`;
    return tag ? { label, html: tag.html } : [];
  });
  if (cells.length === 0) {
    const url = pictures.length > 0 && record.reportUrl;
    return url ? `- ${title} · ${link('pictures', url)}` : `- ${title}`;
  }
  const rows = [
    cells.map(({ label }) => label),
    cells.map(() => '---'),
    cells.map(({ html }) => html),
  ];
  return `${title}\n\n${rows.map((row) => `| ${row.join(' | ')} |`).join('\n')}`;
}
