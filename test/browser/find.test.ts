import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { findBrowser } from '../../src/browser/find.ts';
import { ensureBrowser } from '../../src/browser/install.ts';
import { createFolder, createRepo, writeFiles } from '../support/repo.ts';

const COPY = which.sync('cp');

function cachedShell(revision: number): string {
  return `cache/chromium_headless_shell-${revision}/chrome-headless-shell-linux64/chrome-headless-shell`;
}

function complete(folder: string): Record<string, string> {
  return { [`cache/${folder}/INSTALLATION_COMPLETE`]: '' };
}

/** A machine that has only these shell scripts: bin/ is its PATH and cache/ is Playwright's. */
function machine(programs: Record<string, string>): string {
  const dir = createFolder();
  for (const [path, script] of Object.entries(programs)) {
    writeFiles(dir, { [path]: `#!/bin/sh\ncd "${dir}"\n${script}\n` });
    chmodSync(join(dir, path), 0o755);
  }
  vi.stubEnv('PATH', join(dir, 'bin'));
  vi.stubEnv('PLAYWRIGHT_BROWSERS_PATH', join(dir, 'cache'));
  vi.stubEnv('LOOKGATE_BROWSER', undefined);
  vi.stubEnv('CHROME_BIN', undefined);
  return dir;
}

/** Points Playwright's installer at a local server with `zip` or nothing. Returns its requests. */
async function serveDownloads(zip?: Buffer): Promise<string[]> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? '');
    const found = request.url?.includes('headless-shell') ? zip : undefined;
    response.writeHead(found ? 200 : 404, { 'content-length': found?.length ?? 0 }).end(found);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const { port } = server.address() as AddressInfo;
  vi.stubEnv('PLAYWRIGHT_DOWNLOAD_HOST', `http://127.0.0.1:${port}`);
  vi.stubEnv('PLAYWRIGHT_CHROMIUM_DOWNLOAD_HOST', undefined);
  vi.stubEnv('no_proxy', '127.0.0.1');
  return requests;
}

/** A download like Playwright's, with a script in place of the browser. */
function zippedShell(script: string): Buffer {
  const repo = createRepo({
    'chrome-headless-shell-linux64/chrome-headless-shell': `#!/bin/sh\n${script}\n`,
    'chrome-headless-shell-linux-arm64/chrome-headless-shell': `#!/bin/sh\n${script}\n`,
  });
  repo.git('archive', '--output=shell.zip', 'HEAD');
  return readFileSync(join(repo.dir, 'shell.zip'));
}

function runAs(userId: number): void {
  vi.spyOn(process, 'getuid').mockReturnValue(userId);
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

// Elsewhere, a desktop Chrome would be found whatever the PATH holds.
describe.runIf(process.platform === 'linux')('findBrowser', () => {
  test('LOOKGATE_BROWSER wins, and a wrong one is an error', async () => {
    const dir = machine({ 'bin/chromium-headless-shell': '', 'own/chrome': '' });
    vi.stubEnv('LOOKGATE_BROWSER', join(dir, 'own/chrome'));
    expect(await findBrowser()).toBe(join(dir, 'own/chrome'));
    vi.stubEnv('LOOKGATE_BROWSER', join(dir, 'own'));
    await expect(ensureBrowser()).rejects.toThrow(/LOOKGATE_BROWSER is .*not a program/);
  });

  test('a headless shell wins over Chromium', async () => {
    const dir = machine({ 'bin/chromium': '', 'bin/chromium-headless-shell': '' });
    expect(await findBrowser()).toBe(join(dir, 'bin/chromium-headless-shell'));
  });

  test("the newest complete shell in Playwright's cache wins over Chromium", async () => {
    const dir = machine({
      'bin/chromium': '',
      [cachedShell(999)]: '',
      [cachedShell(1200)]: '',
      [cachedShell(1300)]: '',
      ...complete('chromium_headless_shell-999'),
      ...complete('chromium_headless_shell-1200'),
    });
    expect(await findBrowser()).toBe(join(dir, cachedShell(1200)));
  });

  test("CHROME_BIN and then Playwright's Chromium are the last resorts", async () => {
    const cached = 'cache/chromium-1200/chrome-linux64/chrome';
    const dir = machine({ 'own/chrome': '', [cached]: '', ...complete('chromium-1200') });
    expect(await findBrowser()).toBe(join(dir, cached));
    vi.stubEnv('CHROME_BIN', join(dir, 'own/chrome'));
    expect(await findBrowser()).toBe(join(dir, 'own/chrome'));
  });

  test('a bare machine has none', async () => {
    machine({});
    expect(await findBrowser()).toBeUndefined();
  });
});

describe.runIf(process.platform === 'linux')('ensureBrowser', () => {
  const workingApt = {
    'packages/shell': '',
    'bin/apt-get': `case "$*" in
      *update) : > updated ;;
      *"install -y --no-install-recommends chromium-headless-shell fonts-liberation")
        [ -e updated ] && ${COPY} packages/shell bin/chromium-headless-shell ;;
    esac`,
  };

  test('downloads nothing when there is a browser', async () => {
    const requests = await serveDownloads();
    const dir = machine({ 'bin/chromium': '' });
    expect(await ensureBrowser()).toBe(join(dir, 'bin/chromium'));
    expect(requests).toEqual([]);
  });

  test("uses Playwright's download when it works", async () => {
    await serveDownloads(zippedShell('exit 0'));
    const dir = machine({});
    expect(await ensureBrowser()).toContain(join(dir, 'cache/chromium_headless_shell-'));
  });

  test('names the command for a download that lacks system libraries', async () => {
    await serveDownloads(zippedShell('exit 127'));
    machine({});
    runAs(1000);
    await expect(ensureBrowser()).rejects.toThrow('Run: sudo npx playwright-core install-deps');
  });

  test("as root, tries Playwright's download and then the system's package", async () => {
    const requests = await serveDownloads();
    const dir = machine(workingApt);
    runAs(0);
    expect(await ensureBrowser()).toBe(join(dir, 'bin/chromium-headless-shell'));
    expect(requests[0]).toContain('headless-shell');
  });

  test('as another user, installs no package and names the command', async () => {
    await serveDownloads();
    machine(workingApt);
    runAs(1000);
    await expect(ensureBrowser()).rejects.toThrow(
      /404.*Run: .*sudo apt-get install -y chromium-headless-shell fonts-liberation$/,
    );
    expect(await findBrowser()).toBeUndefined();
  });

  test('says why the package could not be installed', async () => {
    await serveDownloads();
    machine({ 'bin/apt-get': 'echo "E: Unable to locate package" >&2; exit 100' });
    runAs(0);
    await expect(ensureBrowser()).rejects.toThrow('(Unable to locate package)');
  });
});
