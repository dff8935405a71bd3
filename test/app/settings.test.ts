import { generateKeyPairSync } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { credentialsPath, saveCredentials } from '../../src/app/credentials.ts';
import { readProcessSettings } from '../../src/app/process-settings.ts';
import { readSettings } from '../../src/app/settings.ts';

const { privateKey: key } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const PEM = key.export({ type: 'pkcs1', format: 'pem' }).toString();
const privateKey = key.export({ type: 'pkcs8', format: 'pem' }).toString();
const APP = { APP_ID: '7', WEBHOOK_SECRET: 'hush' };
const CREDENTIALS = { appId: 7, webhookSecret: 'hush', privateKey };

let folder: string;
const read = (env = {}) => readSettings({ LOOKGATE_DATA_DIR: folder, ...env });

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'settings-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

test('by default listens on loopback, allows no host, and takes an empty variable as absent', () => {
  expect(read({ PORT: '', REDIS_URL: '', APP_ID: '' })).toMatchObject({
    credentials: undefined,
    redisUrl: undefined,
    host: '127.0.0.1',
    publicUrl: 'http://127.0.0.1:3000',
    sandbox: { allowedHosts: [], installHosts: [], toolFolders: [] },
  });
});

test('keeps its data under home, not in the cache', () => {
  const env = { ...APP, PRIVATE_KEY: PEM, LOOKGATE_CACHE_DIR: folder, XDG_CACHE_HOME: folder };
  expect(readSettings(env).dataDir).toBe(join(homedir(), '.local/share/lookgate'));
});

test.each([
  ['https://github.com', 'https://api.github.com'],
  ['https://acme.ghe.com', 'https://api.acme.ghe.com'],
  ['https://git.example', 'https://git.example/api/v3'],
  ['https://api.git.example', 'https://api.git.example/api/v3'],
])('derives %s and %s from each other', (serverUrl, apiUrl) => {
  expect(read({ GITHUB_SERVER_URL: `${serverUrl}/` })).toMatchObject({ serverUrl, apiUrl });
  expect(read({ GITHUB_API_URL: apiUrl })).toMatchObject({ serverUrl, apiUrl });
});

test('takes the key as it is, escaped, in base64 or from a file', () => {
  writeFileSync(join(folder, 'app.pem'), PEM);
  for (const env of [
    { PRIVATE_KEY: PEM },
    { PRIVATE_KEY: PEM.replaceAll('\n', '\\n') },
    { PRIVATE_KEY: btoa(PEM) },
    { PRIVATE_KEY_PATH: join(folder, 'app.pem') },
  ]) {
    expect(read({ ...APP, ...env }).credentials).toEqual(CREDENTIALS);
  }
});

test('reads saved credentials, lets the environment win, and never ignores a damaged file', async () => {
  await saveCredentials(folder, CREDENTIALS);
  expect(read().credentials).toEqual(CREDENTIALS);
  expect(read({ ...APP, APP_ID: '8', PRIVATE_KEY: PEM }).credentials?.appId).toBe(8);
  writeFileSync(credentialsPath(folder), '{"version":1,"privateKey":"---');
  expect(read).toThrow(/credentials.json cannot be read \(damaged.*Restore it/);
});

test.each([
  [{ PORT: '80a' }, 'PORT is "80a". Give a whole number from 0 to 65535.'],
  [{ LOOKGATE_MEMORY_MB: '0' }, 'LOOKGATE_MEMORY_MB is "0"'],
  [{ LOOKGATE_PUBLIC_URL: 'gate.example' }, 'LOOKGATE_PUBLIC_URL is no address'],
  [{ LOOKGATE_PUBLIC_URL: 'https://u:hush@gate.example' }, 'LOOKGATE_PUBLIC_URL must have no'],
  [{ LOOKGATE_PUBLIC_URL: 'https://gate.example/?a' }, 'LOOKGATE_PUBLIC_URL must have no'],
  [{ REDIS_URL: 'http://:hush@redis.example' }, 'Start it with redis:// or rediss://'],
  [{ LOOKGATE_ALLOWED_HOSTS: 'https://cdn.example/a' }, 'with no scheme, path or *'],
  [{ LOOKGATE_INSTALL_HOSTS: 'a.example, *.example' }, 'with no scheme, path or *'],
  [{ LOOKGATE_TOOL_FOLDERS: 'bin' }, 'absolute paths'],
  [{ LOOKGATE_S3_BUCKET: 'reports' }, 'LOOKGATE_S3_ACCESS_KEY_ID must be set'],
  [{ APP_ID: '7', PRIVATE_KEY: PEM }, 'WEBHOOK_SECRET must be set too'],
  [{ ...APP, PRIVATE_KEY: 'hush' }, 'PRIVATE_KEY holds no private key'],
  [{ ...APP, PRIVATE_KEY_PATH: 'hush' }, 'PRIVATE_KEY_PATH cannot be read (ENOENT)'],
  [{ LOG_LEVEL: 'loud' }, 'LOG_LEVEL is "loud"'],
])('names the mistake, and no secret, in case %#', (env, message) => {
  const readAll = () => [read(env), readProcessSettings(env)];
  expect(readAll).toThrow(message);
  expect(readAll).toThrow(expect.objectContaining({ name: 'UsageError' }));
  expect(readAll).not.toThrow('hush');
});
