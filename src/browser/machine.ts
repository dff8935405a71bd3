import { readFile } from 'node:fs/promises';
import { homedir, release } from 'node:os';
import { join } from 'node:path';
import { listTree } from '../sandbox/tree.ts';
import { ensureBrowser } from './install.ts';
import { IN_PAGE_SCRIPT } from './page-script.ts';

function fontFolders(): string[] {
  const { env, platform } = process;
  const home = homedir();
  if (platform === 'darwin') return ['/System', '/', home].map((top) => join(top, 'Library/Fonts'));
  if (platform === 'win32') {
    return [
      join(env.WINDIR ?? '', 'Fonts'),
      join(env.LOCALAPPDATA ?? '', 'Microsoft/Windows/Fonts'),
    ];
  }
  return [
    '/etc/fonts',
    '/usr/share/fonts',
    '/usr/local/share/fonts',
    join(home, '.fonts'),
    join(env.XDG_DATA_HOME || join(home, '.local/share'), 'fonts'),
    join(env.XDG_CONFIG_HOME || join(home, '.config'), 'fontconfig'),
  ];
}

/** Without times, which differ between two runners of one image. */
async function listFonts(folder: string): Promise<string[]> {
  const items = await listTree(folder).catch(() => []);
  return items.map(({ path, size }) => `${path} ${size}`);
}

/** What decides how a page is drawn and measured here, besides the browser's version. */
export async function describeMachine(): Promise<unknown> {
  const { FONTCONFIG_FILE, FONTCONFIG_PATH } = process.env;
  return {
    system: [process.platform, process.arch, release()],
    browser: await ensureBrowser(),
    script: await readFile(IN_PAGE_SCRIPT, 'utf8'),
    fonts: [FONTCONFIG_FILE, FONTCONFIG_PATH, await Promise.all(fontFolders().map(listFonts))],
  };
}
