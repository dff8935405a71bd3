import { extname } from 'node:path';
import { MEGABYTE } from '../../report/limits.ts';
import { type Markup, markup } from '../markup.ts';
import { count, relativeUrl } from '../plain.ts';

/** As text they grow by a third. The file then still opens at once, and can be mailed. */
export const EMBEDDED_BYTES = 12 * MEGABYTE;

const TYPES: Record<string, string> = { '.png': 'png', '.jpg': 'jpeg', '.webp': 'webp' };

export interface Album {
  /** Embeds the picture while there is room, and else points to its file. */
  image(path: string, alt: string): Markup;
  /** Tells of the pictures so far that were not embedded. */
  notice(): Markup | false;
}

export function createAlbum(contents: Map<string, Buffer>): Album {
  let bytesLeft = EMBEDDED_BYTES;
  const linked = new Set<string>();
  return {
    image(path, alt) {
      const content = contents.get(path);
      if (!content || content.length > bytesLeft) {
        linked.add(path);
        return markup`<img loading="lazy" src="${relativeUrl(path)}" alt="${alt}">`;
      }
      bytesLeft -= content.length;
      const data = { html: content.toString('base64') };
      return markup`<img data-file="${path}" src="data:image/${TYPES[extname(path)]};base64,${data}" alt="${alt}">`;
    },
    notice: () =>
      linked.size > 0 &&
      markup`<p class="notice incomplete">This file holds up to ${EMBEDDED_BYTES / MEGABYTE} MB of pictures.
It needs the report's folder beside it to show ${count(linked.size, 'picture')}.</p>`,
  };
}

/** Side by side. The script adds a slider to a `Before` and an `After`. */
export function gallery(
  pictures: { label: string; image: string }[],
  album: Album,
): Markup | false {
  const figures = pictures.map(
    ({ label, image }) =>
      markup`<figure><figcaption>${label}</figcaption>${album.image(image, label)}</figure>`,
  );
  const isPair = pictures.map(({ label }) => label).join() === 'Before,After';
  return figures.length > 0 && markup`<div class="gallery${isPair && ' pair'}">${figures}</div>`;
}
