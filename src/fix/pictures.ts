// The same place of a page, or the same poster, without and with a fix.

import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { openReportFolder } from '../gate/report-folder.ts';
import { photoNameOf, readInventoryFile } from '../pages/inventory-files.ts';
import type { Finding, FixOutcome } from '../report/schema.ts';

const MAX_SIDE_PX = 1000;

async function pictureIn(folder: string, finding: Finding): Promise<Buffer | undefined> {
  const [view] = finding.views;
  const photo = view && (await readInventoryFile(folder, photoNameOf(view)));
  if (photo) return photo;
  const { report, pictures } = await openReportFolder(folder);
  const poster = report.posters?.find(({ path }) => path === finding.location?.path);
  return poster?.image ? pictures.get(poster.image) : undefined;
}

/** Gives both pictures or neither. `fixed` is of a check whose `photograph` had the finding's views. */
export async function addFixPictures(
  finding: Finding,
  folders: { head: string; fixed: string; out: string },
): Promise<Pick<FixOutcome, 'before' | 'after'>> {
  const before = await pictureIn(folders.head, finding);
  const after = before && (await pictureIn(folders.fixed, finding));
  if (!before || !after) return {};

  async function save(side: string, picture: Buffer): Promise<string> {
    const path = `images/${finding.id}-${side}.png`;
    const fit = { fit: 'inside', withoutEnlargement: true } as const;
    const png = await sharp(picture).resize(MAX_SIDE_PX, MAX_SIDE_PX, fit).png().toBuffer();
    await writeFile(join(folders.out, path), png);
    return path;
  }
  await mkdir(join(folders.out, 'images'), { recursive: true });
  return { before: await save('before', before), after: await save('after', after) };
}
