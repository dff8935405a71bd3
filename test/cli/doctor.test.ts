import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createFolder, createRepo } from '../support/repo.ts';
import { lookgate } from './lookgate.ts';

test('passes outside a repository, and never prints the key', async () => {
  const env = { OPENAI_API_KEY: 'not-a-real-key', LOOKGATE_MODEL: 'some-model' };
  const { exitCode, stdout } = await lookgate(['doctor', '--install'], {
    cwd: createFolder(),
    env,
  });
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/✓ Browser +Chromium \d+.*✓ Fonts.*· Git.*✓ Config.*· Model/s);
  expect(stdout).toContain('some-model');
  expect(stdout).not.toContain('not-a-real-key');
});

test.each([
  ['does not exist', '/no/such/browser', 'is not a program'],
  ['is no browser', 'false', 'does not start'],
])('a browser that %s is a problem with a remedy', async (_, LOOKGATE_BROWSER, cause) => {
  const place = { cwd: createFolder(), env: { LOOKGATE_BROWSER } };
  const { exitCode, stdout } = await lookgate(['doctor'], place);
  expect(exitCode).toBe(2);
  expect(stdout).toContain(cause);
  expect(stdout).toContain('LOOKGATE_BROWSER');
});

test('a wrong config is a problem', async () => {
  const repo = createRepo({ '.lookgate/config.yml': 'failon: error\n' });
  const { exitCode, stdout } = await lookgate(['doctor'], { cwd: repo.dir });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/✓ Git.*\n✗ Config +\.lookgate\/config\.yml:1: .*failOn/);
});

test.runIf(process.platform === 'linux')('a machine with no font is a problem', async () => {
  const cwd = createFolder({ 'fonts.conf': '<fontconfig></fontconfig>' });
  const env = { FONTCONFIG_FILE: join(cwd, 'fonts.conf') };
  const { exitCode, stdout } = await lookgate(['doctor'], { cwd, env });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/✗ Fonts.*\n.*fonts-liberation/);
});

test.runIf(process.platform === 'linux')('a bare machine gets a remedy for each lack', async () => {
  const cwd = createFolder();
  const env = { PATH: cwd, PLAYWRIGHT_BROWSERS_PATH: cwd, LOOKGATE_BROWSER: '', CHROME_BIN: '' };
  const { exitCode, stdout } = await lookgate(['doctor'], { cwd, env });
  expect(exitCode).toBe(2);
  expect(stdout).toMatch(/✗ Browser.*\n +Run: lookgate doctor --install\n/);
  expect(stdout).toMatch(/✗ Git .*Install it/);
});
