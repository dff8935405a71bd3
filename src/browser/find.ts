import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import which from 'which';

const SHELL_COMMANDS = ['chromium-headless-shell', 'chrome-headless-shell'];

// `chromium-browser` comes last: on Ubuntu it is often a stub that only asks for a snap.
const CHROME_COMMANDS = ['chromium', 'google-chrome', 'google-chrome-stable', 'chromium-browser'];

const CACHED_SHELLS = ['chromium_headless_shell-*/*/{chrome-headless-shell,headless_shell}{,.exe}'];
const CACHED_CHROMES = ['chromium-*/*/chrome{,.exe}', 'chromium-*/*/*.app/Contents/MacOS/*'];

/** The folder of the playwright-core package, found without loading it. */
export function playwrightFolder(): string {
  return dirname(createRequire(import.meta.url).resolve('playwright-core/package.json'));
}

function systemCache(): string {
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  if (process.platform === 'win32') {
    return process.env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  }
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
}

function playwrightCache(): string {
  const chosen = process.env.PLAYWRIGHT_BROWSERS_PATH;
  if (chosen === '0') return join(playwrightFolder(), '.local-browsers');
  return chosen ? resolve(chosen) : join(systemCache(), 'ms-playwright');
}

/** Browsers that any version of Playwright has downloaded in full, newest first. */
function cachedBrowsers(patterns: string[]): string[] {
  const cwd = playwrightCache();
  const markers = globSync('*/INSTALLATION_COMPLETE', { cwd });
  const files = globSync(patterns, { cwd });
  return files
    .filter((file) => markers.some((marker) => file.startsWith(`${dirname(marker)}/`)))
    .toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((file) => join(cwd, file));
}

function desktopBrowsers(): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) => [
      join(folder, 'Chromium.app/Contents/MacOS/Chromium'),
      join(folder, 'Google Chrome.app/Contents/MacOS/Google Chrome'),
    ]);
  }
  if (process.platform === 'win32') {
    return ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA']
      .flatMap((name) => process.env[name] || [])
      .flatMap((folder) => [
        join(folder, 'Chromium/Application/chrome.exe'),
        join(folder, 'Google/Chrome/Application/chrome.exe'),
      ]);
  }
  return [];
}

/** Synchronous, or the browser's start would wait behind other work at each folder of the PATH. */
function firstProgram(candidates: string[]): string | undefined {
  for (const candidate of candidates) {
    const path = which.sync(candidate, { nothrow: true });
    if (path) return resolve(path);
  }
  return undefined;
}

/** The path of the browser to use. A headless shell wins: it is about 1.5 times as fast. */
export async function findBrowser(): Promise<string | undefined> {
  const { LOOKGATE_BROWSER, CHROME_BIN } = process.env;
  if (LOOKGATE_BROWSER) {
    const chosen = firstProgram([LOOKGATE_BROWSER]);
    if (chosen) return chosen;
    throw new Error(
      `LOOKGATE_BROWSER is ${LOOKGATE_BROWSER}, which is not a program. ` +
        'Set it to the path of Chromium or Chrome, or unset it.',
    );
  }
  return firstProgram([
    ...SHELL_COMMANDS,
    ...cachedBrowsers(CACHED_SHELLS),
    ...CHROME_COMMANDS,
    ...(CHROME_BIN ? [CHROME_BIN] : []),
    ...desktopBrowsers(),
    ...cachedBrowsers(CACHED_CHROMES),
  ]);
}
