// The files that `init` puts into a repository, by path from its root.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { create } from 'tar';
import { glob } from 'tinyglobby';
import { VENDORED_ACTION } from '../../config/places.ts';
import { PACKAGE_ROOT } from '../../report/package-root.ts';

export type Files = Map<string, string | Buffer>;

const WORKFLOWS = [
  'lookgate.yml',
  'lookgate-forks.yml',
  'lookgate-commands.yml',
  'lookgate-fix.yml',
  'lookgate-prove.yml',
  'lookgate-learn.yml',
];
const ACTION_FILES = ['action.yml', 'action/unpack.sh', 'action/install.sh'];
const ARCHIVED = ['LICENSE', '{dist,posters,rules}/**', '!dist/{app,mcp}/**', '!**/*.d.ts'];

/** The step with its indented lines. The runner fetches an Action that has an address by itself. */
const ACTION_CHECKOUT = /^ {6}- name: Check out the Action alone\n(?: {8}.*\n)+/gm;

const GITIGNORE = `# Keeps rules such as *.tgz from dropping a part of the Action.
!*
`;
const GITATTRIBUTES = `# The runner needs these files as they are: no Git LFS, and no CRLF.
* -filter text=auto eol=lf
lookgate.tgz binary
`;

/** A checkout on Windows may have turned our line ends into CRLF. */
export async function readOwnText(path: string): Promise<string> {
  return (await readFile(join(PACKAGE_ROOT, path), 'utf8')).replaceAll('\r\n', '\n');
}

/** The same bytes for the same package, whenever and by whomever it was installed. */
async function packSelf(): Promise<Buffer> {
  const paths = await glob(ARCHIVED, { cwd: PACKAGE_ROOT });
  const options = { cwd: PACKAGE_ROOT, gzip: true, portable: true, mtime: new Date(0) };
  return create(options, paths.sort()).concat();
}

export async function vendoredAction(): Promise<Files> {
  const files: Files = new Map();
  for (const path of ACTION_FILES) files.set(`${VENDORED_ACTION}/${path}`, await readOwnText(path));
  files.set(`${VENDORED_ACTION}/lookgate.tgz`, await packSelf());
  files.set(`${VENDORED_ACTION}/.gitignore`, GITIGNORE);
  files.set(`${VENDORED_ACTION}/.gitattributes`, GITATTRIBUTES);
  return files;
}

/** `address` is OWNER/REPO@SHA. Without it, the workflows use the vendored Action. */
export async function workflows(address: string | undefined): Promise<Files> {
  const files: Files = new Map();
  for (const name of WORKFLOWS) {
    const text = await readOwnText(`action/workflows/${name}`);
    const addressed = address
      ? text.replace(ACTION_CHECKOUT, '').replaceAll(`./${VENDORED_ACTION}`, address)
      : text;
    files.set(`.github/workflows/${name}`, addressed);
  }
  return files;
}
