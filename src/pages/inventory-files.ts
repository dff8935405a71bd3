// What the pages showed, as files in a report's folder. A pull request's code may have written them.

import { hash } from 'node:crypto';
import { lstat, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { View } from '../report/schema.ts';

const INVENTORY_FOLDER = 'inventory';
const OUR_NAME = /^[0-9a-f]{16}\.(gz|png)$/;
export const MAX_INVENTORY_BYTES = 128 * 1024 * 1024;

export const fileNameOf = (key: unknown[], extension: 'gz' | 'png'): string =>
  `${hash('sha256', JSON.stringify(key)).slice(0, 16)}.${extension}`;

/** Without the name of its app, which a report with several apps puts before it. */
export const bareRoute = (route: string): string => route.replace(/^[^/]*:(?=\/)/, '');

export function photoNameOf({ route, variant, state, selector, widths }: View): string {
  return fileNameOf([bareRoute(route), variant, state, selector, widths], 'png');
}

export async function listInventory(out: string): Promise<string[]> {
  const folder = join(out, INVENTORY_FOLDER);
  const entry = await lstat(folder).catch(() => undefined);
  if (!entry?.isDirectory()) return [];
  return (await readdir(folder)).filter((name) => OUR_NAME.test(name)).sort();
}

export async function readInventoryFile(out: string, name: string): Promise<Buffer | undefined> {
  const path = join(out, INVENTORY_FOLDER, name);
  const entry = await lstat(path).catch(() => undefined);
  return entry?.isFile() && entry.size <= MAX_INVENTORY_BYTES ? readFile(path) : undefined;
}

export async function writeInventoryFile(
  out: string,
  name: string,
  content: string | Buffer,
): Promise<void> {
  await mkdir(join(out, INVENTORY_FOLDER), { recursive: true });
  await writeFile(join(out, INVENTORY_FOLDER, name), content);
}

export async function clearInventory(out: string): Promise<void> {
  const names = await listInventory(out);
  await Promise.all(names.map((name) => rm(join(out, INVENTORY_FOLDER, name))));
}
