// Work on folders that a sandbox writes. None of it follows a link.

import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { execa } from 'execa';
import { GUEST_ID, isRoot } from './wall.ts';

/** An empty file takes no block, but an inode. */
const BYTES_OF_AN_ENTRY = 4096;
/** For awk. Each line has a size, the number of names that share it, and a type. */
const SUM = `
  { size = $1 > ${BYTES_OF_AN_ENTRY} ? $1 : ${BYTES_OF_AN_ENTRY}; names = $3 == "d" || $2 < 1 ? 1 : $2 }
  { total += size / names }
  END { printf "%.0f", total }`;

/** Of a folder that may be in use. Holes count, and `asCopy` counts each hard link in full. */
export async function bytesIn(folder: string, { asCopy = false } = {}): Promise<number> {
  const format = asCopy ? '%s 1 %y\n' : '%s %n %y\n';
  const find = ['find', folder, '-mindepth', '1', '-printf', format];
  // In a user namespace, our own files are readable whatever mode the sandbox gave them.
  const reader = ['bwrap', '--unshare-user', '--cap-add', 'CAP_DAC_READ_SEARCH'];
  const [program = '', ...args] = isRoot() ? find : [...reader, '--ro-bind', '/', '/', ...find];
  const listing = execa(program, args, {
    reject: false,
    buffer: { stdout: false },
    env: { LC_ALL: 'C' },
  });
  const { stdout } = await listing.pipe('awk', [SUM]);
  const complaints = (await listing).stderr.split('\n').filter(Boolean);
  const complaint = complaints.find((line) => /^bwrap:|Permission denied$/.test(line));
  if (complaint) throw new Error(complaint.replace(/^find: .*: /, ''));
  return Number(stdout);
}

/** Undoes any mode that keeps us out. Only for a folder whose sandbox has ended. */
export async function unlock(folder: string): Promise<void> {
  if (!isRoot()) await execa('chmod', ['-R', 'u+rwX', folder], { reject: false });
}

/** rm copes with paths that are too long for Node. */
export async function removeFolder(folder: string): Promise<void> {
  await unlock(folder);
  await execa('rm', ['-rf', '--one-file-system', folder]);
}

export async function giveToGuest(...folders: string[]): Promise<void> {
  if (isRoot()) await execa('chown', ['-hR', `${GUEST_ID}:${GUEST_ID}`, ...folders]);
}

/** The owner stays, or git on the host would refuse the repository. */
export async function showToGuest(folder: string): Promise<void> {
  if (!isRoot()) return;
  await execa('chgrp', ['-hR', String(GUEST_ID), folder]);
  await execa('chmod', ['-R', 'g+rX', folder]);
}

/** Leaves out links, pipes and sockets. Only for a folder whose sandbox has ended. */
export async function copyPlainFiles(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await copyPlainFiles(source, target);
    // Not copyFile, which would keep a set-user-id bit.
    if (entry.isFile()) await pipeline(createReadStream(source), createWriteStream(target));
  }
}
