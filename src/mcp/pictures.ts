import { readFile } from 'node:fs/promises';
import type { ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { shrinkForModel } from '../images/for-model.ts';

export interface Picture {
  label: string;
  path: string;
}

/** In base64. Some clients refuse a result of more than a megabyte. */
const MAX_CHARACTERS = 900_000;

/** The first pictures that fit into one result, each after its label. */
export async function attachPictures(
  pictures: Picture[],
): Promise<{ attached: Picture[]; blocks: ContentBlock[] }> {
  const attached: Picture[] = [];
  const blocks: ContentBlock[] = [];
  let room = MAX_CHARACTERS;
  for (const picture of pictures) {
    const data = (await shrinkForModel(await readFile(picture.path))).toString('base64');
    if (data.length > room) continue;
    room -= data.length;
    attached.push(picture);
    blocks.push(
      { type: 'text', text: `${picture.label} (${picture.path})` },
      { type: 'image', mimeType: 'image/jpeg', data },
    );
  }
  return { attached, blocks };
}
