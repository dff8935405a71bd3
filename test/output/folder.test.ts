import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { prepareReportFolder, writeReportFolder } from '../../src/output/folder.ts';
import { createFolder, createRepo, writeFiles } from '../support/repo.ts';
import { finding, report, view } from './reports.ts';

/** What a run does to its folder. */
async function run(dir: string, picture: string): Promise<void> {
  const image = `images/${picture}`;
  await prepareReportFolder(dir);
  writeFiles(dir, { [image]: 'picture' });
  await writeReportFolder(dir, report([finding({ views: [view({ image })] })]));
}

function filesIn(dir: string): string[] {
  return globSync('**', { cwd: dir, ignore: ['.git'] }).toSorted();
}

test('a new folder holds the last report alone, and git does not see it', async () => {
  const repo = createRepo({ 'index.html': 'home' });
  const out = join(repo.dir, '.lookgate/out');
  await run(out, '0000000a.png');
  writeFiles(out, { 'images/0000000b.png': 'left by an interrupted run' });
  await run(out, '0000000c-12.png');
  expect(filesIn(out)).toEqual(['images/0000000c-12.png', 'report.html', 'report.json']);
  expect(repo.git('status', '--porcelain')).toBe('');
});

test("another report within the folder stays, and git still sees no inspection's picture", async () => {
  const repo = createRepo({ 'index.html': 'home' });
  const out = join(repo.dir, '.lookgate/out');
  await run(join(out, 'check'), '0000000a.png');
  await run(out, '0000000b.png');
  writeFiles(out, { 'images/0000000c-page.png': 'inspected' });
  expect(repo.git('status', '--porcelain')).toBe('');
  await run(out, '0000000d.png');
  expect(filesIn(join(out, 'images'))).toEqual(['0000000d.png']);
  expect(filesIn(join(out, 'check/images'))).toEqual(['0000000a.png']);
});

test('a run that dies leaves no earlier verdict behind', async () => {
  const out = createFolder();
  await run(out, '0000000a.png');
  await prepareReportFolder(out);
  expect(filesIn(out)).toEqual([]);
});

test("a user's files stay, and stay visible to git, even when named like ours", async () => {
  const repo = createRepo({ 'index.html': 'home' });
  repo.write({ 'images/20240131.png': 'photo', 'notes.md': 'notes' });
  await run(repo.dir, '0000000a.png');
  repo.write({ 'images/20240201.png': 'photo' });
  await run(repo.dir, '0000000b.png');
  expect(filesIn(join(repo.dir, 'images'))).toEqual([
    '0000000b.png',
    '20240131.png',
    '20240201.png',
  ]);
  expect(repo.git('ls-files', '--others', '--exclude-standard').split('\n')).toEqual([
    'images/20240131.png',
    'images/20240201.png',
    'notes.md',
  ]);
});

test("a user's .gitignore is not touched", async () => {
  const out = createFolder({ '.gitignore': 'drafts/\n' });
  await run(out, '0000000a.png');
  await run(out, '0000000b.png');
  expect(readFileSync(join(out, '.gitignore'), 'utf8')).toBe('drafts/\n');
  expect(filesIn(join(out, 'images'))).toEqual(['0000000b.png']);
});

test.each(['report.json', 'report.html'])("a user's %s is refused, not replaced", async (name) => {
  const out = createFolder({ [name]: 'mine' });
  await expect(prepareReportFolder(out)).rejects.toMatchObject({ code: 'out-taken' });
  expect(readFileSync(join(out, name), 'utf8')).toBe('mine');
});

test('a link in place of the report is not written through', async () => {
  const out = createFolder();
  symlinkSync(join(createFolder(), 'elsewhere'), join(out, 'report.json'));
  await expect(prepareReportFolder(out)).rejects.toMatchObject({ code: 'out-taken' });
});

test('a folder that cannot be made is a usage error', async () => {
  const out = join(createFolder({ file: '' }), 'file/out');
  await expect(prepareReportFolder(out)).rejects.toMatchObject({
    name: 'UsageError',
    code: 'out-unwritable',
  });
});
