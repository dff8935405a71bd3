import { randomUUID } from 'node:crypto';
import { chmodSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { probeSandbox } from '../../../src/app/sandbox/run.ts';
import { PACKAGE_ROOT } from '../../../src/report/package-root.ts';
import { createFolder } from '../../support/repo.ts';
import { MEGABYTE, printedBy, runScript, settingsWith } from './support.ts';

const NESTED = 'bwrap --unshare-all --ro-bind / / --proc /proc --dev /dev';
const KEY = '-----BEGIN PRIVATE KEY-----\nplanted\n-----END PRIVATE KEY-----\n';

/** The host's ids of the sleepers that a test has marked by their duration. */
function sleepers(mark: string): string[] {
  return readdirSync('/proc').filter((id) => {
    try {
      return readFileSync(`/proc/${id}/cmdline`, 'utf8') === `sleep\0${mark}\0`;
    } catch {
      return false;
    }
  });
}

const newMark = (): string => `100.${randomUUID().replace(/\D/g, '')}`;
const soon = <T>(look: () => T) => expect.poll(look, { timeout: 60_000 });

test('the sandbox starts here', async () => {
  expect(await probeSandbox(settingsWith())).toBeUndefined();
});

test('where bubblewrap is refused or a folder of tools is missing, it says so', async () => {
  const lost = join(createFolder(), 'lost');
  expect(await probeSandbox(settingsWith({ toolFolders: [lost] }))).toContain(
    `${lost} does not exist`,
  );
  const bin = createFolder({
    bwrap: '#!/bin/sh\necho "bwrap: No permissions to create new namespace" >&2\nexit 1',
  });
  chmodSync(join(bin, 'bwrap'), 0o755);
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await probeSandbox(settingsWith())).toMatch(
    /none of the project's code was run: bwrap: No permissions.* allow unprivileged user namespaces/,
  );
});

test('it has no capability, namespace, variable or folder of the host', async () => {
  vi.stubEnv('PLANTED', 'planted-secret');
  onTestFinished(() => void vi.unstubAllEnvs());
  const settings = settingsWith();
  const absent = [
    homedir(),
    settings.dataDir,
    join(PACKAGE_ROOT, 'src'),
    '/etc/shadow',
    '/usr/local/etc',
    '/opt/lookgate/.git',
  ];
  const shared = ['pid', 'ipc', 'net', 'user'].map(
    (name) => `-e '${readlinkSync(`/proc/self/ns/${name}`)}'`,
  );
  const script = `
    grep -E 'CapEff|CapPrm|NoNewPrivs' /proc/self/status; id -un
    grep -l planted-secret /proc/[0-9]*/environ
    readlink /proc/self/ns/* | grep -F ${shared.join(' ')}
    for path in ${absent.join(' ')}; do test -z "$(ls -A $path)" || echo sees $path; done
    for path in / /usr/bin /etc /dev /opt/lookgate/dist /tmp; do test -w $path && echo writes $path; done`;
  expect(await printedBy(script, settings)).toBe(
    'CapPrm: 0000000000000000 CapEff: 0000000000000000 NoNewPrivs: 1 lookgate writes /tmp',
  );
});

test('a folder of tools shows without its keys, settings and data folder', async () => {
  const tools = createFolder({
    'bin/tool': '#!/bin/sh\necho tool',
    'certificates.pem': 'certificate',
    '.env': 'SECRET=planted',
    'deep/.env.local': 'SECRET=planted',
    'deep/app.private-key.pem': KEY,
    'named-key': KEY,
    'data/queue': 'planted',
  });
  await execa('chmod', ['-R', 'a+rx', tools]);
  vi.stubEnv('PRIVATE_KEY_PATH', join(tools, 'named-key'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const settings = { ...settingsWith({ toolFolders: [tools] }), dataDir: join(tools, 'data') };
  const search = `grep -rl planted ${tools}`;
  expect((await execa('sh', ['-c', search])).stdout.split('\n')).toHaveLength(5);
  const script = `tool; cat ${tools}/certificates.pem; ${search}`;
  expect(await printedBy(script, settings)).toBe('tool certificate');
});

const fill = (path: string, megabytes: number): string =>
  `head -c ${megabytes}M /dev/zero > ${path}`;
const hog = (megabytes: number): string =>
  `node -e 'globalThis.held = Buffer.alloc(${megabytes} * 2 ** 20, 1); setTimeout(() => {}, 1e5)'`;
const MEMORY = { memoryBytes: 100 * MEGABYTE };
const DISK = { diskBytes: 10 * MEGABYTE };

test.each([
  ['time', 'true', { timeoutMs: 1500 }, 'time limit of 1.5 seconds'],
  [
    'memory, summed over processes',
    `${hog(60)} & ${NESTED} ${hog(60)}`,
    MEMORY,
    '100 MB of memory',
  ],
  [
    'memory in a tmpfs',
    `${fill('/dev/shm/a', 60)}; ${NESTED} --tmpfs /tmp sh -c '${fill('/tmp/a', 60)}; sleep 100'`,
    MEMORY,
    '100 MB of memory',
  ],
  ['processes', 'for n in $(seq 20); do sleep 100 & done', { maxProcesses: 12 }, '12 processes'],
  [
    'disk, in a locked folder too',
    `mkdir a; ${fill('a/a', 6)}; chmod 0 a; ${fill('b', 6)}`,
    DISK,
    '10 MB of disk',
  ],
  [
    'disk, in a deleted file too',
    `exec 7>a; rm a; ${fill('/dev/fd/7', 6)}; ${fill('b', 6)}`,
    DISK,
    '10 MB of disk',
  ],
  ['the log', 'head -c 2M /dev/zero', { outputBytes: MEGABYTE }, '1 MB of output in its log'],
  [
    'the report, as it would be copied',
    `${fill('home/a', 2)}; ln home/a home/b`,
    { outputBytes: 3 * MEGABYTE },
    '3 MB of output in its report',
  ],
])('it is stopped at its limit of %s', async (_, script, limits, reason) => {
  const settings = settingsWith({ timeoutMs: 60_000, ...limits });
  const result = await runScript(`${script}\nsleep 100`, settings);
  expect(result).toMatchObject({ state: 'stopped', reason: expect.stringContaining(reason) });
  expect(readdirSync(join(settings.dataDir, 'sandbox', 'runs'))).toEqual([]);
});

test('a cancelled run leaves no process, and none of them was root', async () => {
  const mark = newMark();
  const cancel = new AbortController();
  const script = `trap '' TERM; setsid sleep ${mark} & ${NESTED} sleep ${mark}`;
  const running = runScript(script, settingsWith(), cancel.signal);
  await soon(() => sleepers(mark)).toHaveLength(2);
  expect(sleepers(mark).map((id) => statSync(`/proc/${id}`).uid)).not.toContain(0);
  cancel.abort();
  await running;
  expect(sleepers(mark)).toEqual([]);
});

test('it dies with a worker that is killed', async () => {
  const mark = newMark();
  const settings = settingsWith();
  const room = join(settings.dataDir, 'room');
  mkdirSync(room);
  const program = `
    import { bareWall } from '${PACKAGE_ROOT}/dist/app/sandbox/room.js';
    import { supervise } from '${PACKAGE_ROOT}/dist/app/sandbox/supervise.js';
    const [settings, room] = ${JSON.stringify([settings, room])};
    const watched = { limits: settings.sandbox, folder: room, out: room };
    await supervise(await bareWall(settings, room), ['sleep', '${mark}'], watched, new AbortController().signal);`;
  const worker = execa(process.execPath, ['--input-type=module', '-e', program], { reject: false });
  await soon(() => sleepers(mark)).toHaveLength(1);
  worker.kill('SIGKILL');
  await worker;
  await soon(() => sleepers(mark)).toEqual([]);
});
