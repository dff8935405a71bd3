import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { prepareReportFolder } from '../../output/folder.ts';

/** Among a report's pictures, where git ignores it and the next run clears it away. */
export async function savePicture(png: Buffer, out: string): Promise<string> {
  const images = join(out, 'images');
  if (!existsSync(images)) await prepareReportFolder(out);
  const path = join(
    images,
    `${createHash('sha256').update(png).digest('hex').slice(0, 8)}-page.png`,
  );
  await writeFile(path, png);
  return path;
}
