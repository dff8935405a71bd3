import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { settleCutShort } from '../../../src/app/runs/cut-short.ts';
import { readReportFolder } from '../../../src/gate/merge.ts';
import { writeReport } from '../../../src/github/parts.ts';
import { assembleReport } from '../../../src/report/assemble.ts';
import { createFolder } from '../../support/repo.ts';
import { PLAIN_SITE, style } from '../projects.ts';
import { BROKEN, CLEAN, startHandlers } from './support.ts';

const CONFIG = '.lookgate/config.yml';

test('a limit that is hit while suggestions are proved leaves the result of the gate', async () => {
  const verify = 'for n in $(seq 150); do sleep 600 & done; wait';
  const { hub, open, run } = await startHandlers({
    files: { ...PLAIN_SITE, [CONFIG]: JSON.stringify({ viewports: [375], fix: { verify } }) },
    env: { LOOKGATE_MAX_PROCESSES: '100' },
  });
  const { head, gate } = await open(style(true));
  await run(gate);
  const [{ conclusion, output }] = hub.checks(head);
  expect(conclusion).toBe('failure');
  expect(output.summary).toMatch(/page-overflow[\s\S]*no fix could be tried.*100 processes/);
  expect(output.summary).not.toContain('Incomplete');
}, 240_000);

test.each([
  ['is empty', () => ''],
  ['is half-written', (json) => json.slice(0, json.length / 2)],
  ['has nothing to suggest', (json) => json],
])('a stopped run whose passing report %s is incomplete', async (_, cut) => {
  const id = 'a'.repeat(40);
  const commits = { base: id, head: id, policy: id };
  const folder = createFolder();
  const passing = assembleReport([], { failOn: 'error', mode: 'gate', commits, trace: [] });
  expect((await writeReport(folder, passing)).verdict).toBe('pass');
  const file = join(folder, 'report.json');
  writeFileSync(file, cut(readFileSync(file, 'utf8')));
  await settleCutShort(folder, commits, 'It was stopped.');
  expect(await readReportFolder(folder)).toMatchObject({
    verdict: 'incomplete',
    coverage: [{ state: 'failed', reason: 'It was stopped.' }],
  });
});

test('where the sandbox cannot start, no code runs and the check says why', async () => {
  const trace = join(createFolder(), 'ran');
  const { hub, open, run } = await startHandlers({
    files: { [CONFIG]: `app: off\nsteps: [{ id: mark, run: touch ${trace} }]\n` },
    env: { LOOKGATE_TOOL_FOLDERS: join(createFolder(), 'absent') },
  });
  const { head, gate } = await open(CLEAN);
  await run(gate);
  const [{ conclusion, output }] = hub.checks(head);
  expect([conclusion, existsSync(trace)]).toEqual(['failure', false]);
  expect(output.summary).toMatch(/none of the project.*s code was run.*does not exist/);
});

test('a store that fails costs the links, and not the result', async () => {
  const { hub, open, run, dataDir, lines } = await startHandlers();
  rmSync(join(dataDir, 'reports'), { recursive: true, force: true });
  writeFileSync(join(dataDir, 'reports'), '');
  const { head, gate } = await open(BROKEN);
  await run(gate);
  const [{ conclusion, output }] = hub.checks(head);
  expect(conclusion).toBe('failure');
  expect(output.summary).toMatch(/no-debugger[\s\S]*could not be stored/);
  expect(output.summary).not.toContain('/reports/');
  expect(lines.join()).toContain('The report could not be stored');
});

test('a repository over the disk limit fails its check, and is not kept', async () => {
  const { hub, open, run, dataDir } = await startHandlers({ env: { LOOKGATE_DISK_MB: '1' } });
  const { head, gate } = await open({ 'data.txt': randomBytes(1_500_000).toString('base64') });
  await run(gate);
  const [{ conclusion, output }] = hub.checks(head);
  expect(conclusion).toBe('failure');
  expect(output.summary).toContain('limit of 1 MB of disk');
  expect(readdirSync(join(dataDir, 'jobs'))).toEqual([]);
});

test("a fork's glob that backtracks without end fails its check, and holds up no other", async () => {
  const { hub, open, run } = await startHandlers();
  const config = JSON.stringify({ app: 'off', posters: [`${'*a'.repeat(16)}*b`] });
  const change = { [CONFIG]: config, [`${'a'.repeat(120)}.json`]: '{}' };
  const { head, gate } = await open(change, { fork: true });
  await run(gate);
  const [{ conclusion, output }] = hub.checks(head);
  expect(conclusion).toBe('failure');
  expect(output.summary).toContain('Use fewer wildcards');
});
