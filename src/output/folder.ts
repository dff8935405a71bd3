import { lstat, mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UsageError } from '../report/errors.ts';
import type { Report } from '../report/schema.ts';
import { ACCEPTANCE_MARK, formatAcceptance } from './acceptance.ts';
import { EMBEDDED_BYTES } from './html/pictures.ts';
import { formatHtml, HTML_MARK } from './html.ts';
import { formatJson } from './json.ts';
import { PICTURE_NAME, readPictures } from './read-pictures.ts';

export const PATCH_NAME = 'fix.patch';
/** What a fix keeps of the pages. Its files are named by a hash. */
const INVENTORY_GLOB = `inventory/${'[0-9a-f]'.repeat(16)}.*`;
export const RECORD = 'contract.md';
const OUR_FOLDERS = ['posters', 'generated', 'inventory'];
const OUR_FILES = ['.gitignore', 'report.json', 'report.html'];

const JSON_MARK = /^\{\s*"schemaVersion": ?\d+,\s*"verdict": ?"(pass|fail|incomplete)"/;
const PATCH_MARK = /"patch": ?"fix\.patch"/;
const IGNORE_MARK = '# Written by Lookgate, so that its report stays out of git.';

/** Lists names, never `*`: a file that the user puts here later must still show in git. */
function ignoreFile(pictures: string[], hasRecord: boolean = false, others: string[] = []): string {
  const files = hasRecord ? [...OUR_FILES, RECORD] : OUR_FILES;
  const paths = [...files, ...pictures.map((name) => `images/${name}`), INVENTORY_GLOB, ...others];
  return `${[IGNORE_MARK, ...paths.map((path) => `/${path}`)].join('\n')}\n`;
}

const ID_GLOB = '[0-9a-f]'.repeat(8);

/** The ignore file of a folder that holds nothing but our report. */
const WHOLE_FOLDER_IGNORE = ignoreFile(
  [
    `${ID_GLOB}.png`,
    ...['[0-9]', 'design', 'page', 'difference', 'before', 'after'].map(
      (start) => `${ID_GLOB}-${start}*.png`,
    ),
  ],
  true,
  [...['png', 'webp', 'jpg'].map((extension) => `posters/*.${extension}`), PATCH_NAME],
);

function undefinedIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
  return undefined;
}

/** The text of a plain file; empty for a link or a folder, which are never ours. */
async function readEntry(path: string): Promise<string | undefined> {
  const entry = await lstat(path).catch(undefinedIfMissing);
  if (!entry) return undefined;
  return entry.isFile() ? readFile(path, 'utf8') : '';
}

function notOurs(path: string): UsageError {
  return new UsageError(
    'out-taken',
    `${path} is not Lookgate's and would be overwritten. Choose another folder with --out.`,
  );
}

function picturesNamedIn(json: string): string[] {
  const mentions = [...json.matchAll(/"(?:image|before|after)": ?"images\/([^"]+)"/g)];
  const names = mentions.flatMap((mention) => mention[1] ?? []);
  return [...new Set(names)].filter((name) => PICTURE_NAME.test(name));
}

/** What is in `dir` besides its pictures and the folders of other reports. */
async function listOwnEntries(dir: string): Promise<string[]> {
  const names: string[] = [];
  for (const entry of await readdir(dir, { withFileTypes: true })) {
    const path = join(dir, entry.name, '.gitignore');
    // A folder of someone else's may be closed to us.
    const ignore = entry.isDirectory() && (await readEntry(path).catch(() => undefined));
    if (entry.name !== 'images' && ignore !== WHOLE_FOLDER_IGNORE) names.push(entry.name);
  }
  return names;
}

async function isWhollyOurs(dir: string, ignore: string | undefined): Promise<boolean> {
  const files = await listOwnEntries(dir);
  const pictures = await readdir(join(dir, 'images'));
  if (files.length === 0 && pictures.length === 0) return true;
  return (
    ignore === WHOLE_FOLDER_IGNORE &&
    files.every((name) => OUR_FILES.includes(name) || OUR_FOLDERS.includes(name)) &&
    pictures.every((name) => PICTURE_NAME.test(name))
  );
}

async function prepare(dir: string): Promise<void> {
  const jsonPath = join(dir, 'report.json');
  const htmlPath = join(dir, 'report.html');
  const ignorePath = join(dir, '.gitignore');
  const images = join(dir, 'images');

  const json = await readEntry(jsonPath);
  if (json !== undefined && !JSON_MARK.test(json)) throw notOurs(jsonPath);
  const html = await readEntry(htmlPath);
  if (html !== undefined && !html.includes(HTML_MARK)) throw notOurs(htmlPath);
  const ignore = await readEntry(ignorePath);

  await mkdir(images, { recursive: true });
  const record = await readEntry(join(dir, RECORD));
  if (record?.startsWith(ACCEPTANCE_MARK)) await rm(join(dir, RECORD));
  if (PATCH_MARK.test(json ?? '')) await rm(join(dir, PATCH_NAME), { force: true });
  const whollyOurs = await isWhollyOurs(dir, ignore);
  // A user's picture can be named like ours (20240131.png), so in a shared folder
  // only those that our last report names are removed.
  const stale = whollyOurs ? await readdir(images) : picturesNamedIn(json ?? '');
  await Promise.all(stale.map((name) => rm(join(images, name), { force: true })));
  await rm(htmlPath, { force: true });
  // Proves that the folder is writable before the long work starts.
  await writeFile(jsonPath, '');
  await rm(jsonPath);

  if (ignore === undefined || ignore.startsWith(IGNORE_MARK)) {
    await writeFile(ignorePath, whollyOurs ? WHOLE_FOLDER_IGNORE : ignoreFile([]));
  }
}

/** Makes `dir` ready for a run: clears our last report from it and leaves all else as it is. */
export async function prepareReportFolder(dir: string): Promise<void> {
  try {
    await prepare(dir);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(
      'out-unwritable',
      `Cannot write the report to ${dir} (${messageOf(error)}). Choose another folder with --out.`,
      { cause: error },
    );
  }
}

/** Throws a UsageError where a folder that was made ready still has a patch, which is a user's. */
export async function claimPatch(dir: string): Promise<void> {
  const path = join(dir, PATCH_NAME);
  if ((await readEntry(path)) !== undefined) throw notOurs(path);
}

/** Writes the report's files into a folder that `prepareReportFolder` made ready. */
export async function writeReportFolder(dir: string, report: Report): Promise<void> {
  const json = formatJson(report);
  await writeFile(join(dir, 'report.json'), json);
  const pictures = await readPictures(dir, report, EMBEDDED_BYTES);
  await writeFile(join(dir, 'report.html'), formatHtml(report, pictures));
  const hasRecord = report.contracts !== undefined;
  if (hasRecord) {
    const record = await readEntry(join(dir, RECORD));
    if (record !== undefined && !record.startsWith(ACCEPTANCE_MARK))
      throw notOurs(join(dir, RECORD));
    await writeFile(join(dir, RECORD), formatAcceptance(report));
  }

  const ignorePath = join(dir, '.gitignore');
  const ignore = await readEntry(ignorePath);
  const isShared = ignore?.startsWith(IGNORE_MARK) && ignore !== WHOLE_FOLDER_IGNORE;
  const posters = (report.posters ?? []).flatMap(({ image }) => image ?? []);
  const others = report.fix?.patch ? [...posters, PATCH_NAME] : posters;
  if (isShared) await writeFile(ignorePath, ignoreFile(picturesNamedIn(json), hasRecord, others));
}
