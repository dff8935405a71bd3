import { join } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { NO_FIGMA_TOKEN } from '../sandbox/environment.ts';
import { findBrowser, playwrightFolder } from './find.ts';

const SHELL = 'chromium-headless-shell';

// Without a font, the shell draws no text at all and every measurement is wrong.
const DEBIAN_PACKAGES = [SHELL, 'fonts-liberation'];

// Playwright tries five times, so its default of 30 s takes minutes to fail behind a firewall.
const SILENT_CONNECTION_MS = 5000;

const INSTALL_LIMIT_MS = 15 * 60_000;

function announce(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** Runs an installer quietly. Returns the line that says why it failed, or nothing if it worked. */
async function install(
  program: string,
  args: string[],
  env: Record<string, string>,
): Promise<string | undefined> {
  const result = await execa(program, args, {
    env: { ...env, ...NO_FIGMA_TOKEN },
    all: true,
    stdin: 'ignore',
    reject: false,
    timeout: INSTALL_LIMIT_MS,
  });
  if (!result.failed) return undefined;
  const complaint = result.all?.match(/^(?:E|Error): (.+)$/m)?.[1];
  return complaint ?? result.shortMessage ?? `${program} failed`;
}

function playwright(...args: string[]): Promise<string | undefined> {
  return install(process.execPath, [join(playwrightFolder(), 'cli.js'), ...args], {
    // The cache is shared with the user's other projects, whose browsers must stay.
    PLAYWRIGHT_SKIP_BROWSER_GC: '1',
    PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT:
      process.env.PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT ?? String(SILENT_CONNECTION_MS),
  });
}

function apt(...args: string[]): Promise<string | undefined> {
  return install('apt-get', ['-o', 'DPkg::Lock::Timeout=120', ...args], {
    DEBIAN_FRONTEND: 'noninteractive',
  });
}

function isRoot(): boolean {
  return process.getuid?.() === 0;
}

async function hasApt(): Promise<boolean> {
  return (await which('apt-get', { nothrow: true })) !== null;
}

/** The one command with which a user of this system gets a browser. */
async function manualCommand(): Promise<string> {
  if (process.platform === 'darwin') return 'brew install --cask google-chrome';
  if (process.platform === 'win32') return 'winget install Google.Chrome';
  const sudo = isRoot() ? '' : 'sudo ';
  if (await hasApt()) {
    return `${sudo}apt-get update && ${sudo}apt-get install -y ${DEBIAN_PACKAGES.join(' ')}`;
  }
  return `npx playwright-core install ${SHELL}`;
}

/** A download brings no system libraries, and a bare Linux image has none of those it needs. */
async function ensureLibraries(browser: string): Promise<void> {
  if (process.platform !== 'linux') return;
  const started = await execa(browser, ['--version'], { reject: false, env: NO_FIGMA_TOKEN });
  if (!started.failed) return;
  if (isRoot()) {
    announce('Installing the system libraries that the browser needs…');
    const failure = await playwright('install-deps', SHELL);
    if (!failure) return;
  }
  throw new Error(
    `The browser needs system libraries. Run: sudo npx playwright-core install-deps ${SHELL}`,
  );
}

async function installBrowser(): Promise<string> {
  announce("No browser found. Downloading Chromium's headless shell (once)…");
  let failure = await playwright('install', SHELL);
  // The installer also fetches ffmpeg, so it can fail and still have delivered the browser.
  const downloaded = await findBrowser();
  if (downloaded) {
    await ensureLibraries(downloaded);
    return downloaded;
  }

  if (isRoot() && (await hasApt())) {
    announce(`The download failed. Installing the system's ${SHELL} package…`);
    // One unreachable source fails the update, though the lists that we need may have arrived.
    await apt('update');
    failure = await apt('install', '-y', '--no-install-recommends', ...DEBIAN_PACKAGES);
    const installed = await findBrowser();
    if (installed) return installed;
  }

  const cause = failure ? ` (${failure})` : '';
  throw new Error(
    `No browser was found and none could be installed${cause}. Run: ${await manualCommand()}`,
  );
}

let installing: Promise<string> | undefined;

/** The path of a browser, which is installed first if the machine has none. */
export async function ensureBrowser(): Promise<string> {
  const found = await findBrowser();
  if (found) return found;
  installing ??= installBrowser().finally(() => {
    installing = undefined;
  });
  return installing;
}
