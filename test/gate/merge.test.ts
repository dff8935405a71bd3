import { mkdirSync, readFileSync, rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { expect, test } from 'vitest';
import { mergeReports, readReportFolder } from '../../src/gate/merge.ts';
import { formatJson } from '../../src/output/json.ts';
import type { Finding, Report } from '../../src/report/schema.ts';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, type Files } from '../support/repo.ts';
import { CONFIG, checkPullRequest, createPullRequest, finding, report } from './pull-request.ts';

const commits = { base: 'a'.repeat(40), head: 'b'.repeat(40), policy: 'a'.repeat(40) };
const OTHER = 'c'.repeat(40);
const IMAGE = 'images/0000000a.png';

const png = (rest: string): Buffer =>
  Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), Buffer.from(rest)]);

function folderOf(fields: Partial<Report> = {}, files: Files = {}): string {
  return createFolder({ 'report.json': formatJson(report({ commits, ...fields })), ...files });
}

function pictured(image: string): { findings: Finding[] } {
  return { findings: [finding({ views: [{ route: '/', widths: [], status: 'new', image }] })] };
}

test('the parts of a check merge into what the whole check reports', async () => {
  const config = 'steps: [{ id: lint, run: exit 0 }]';
  const repo = createPullRequest({ [CONFIG]: config }, { 'a.js': 'debugger;\n' });
  const folders = [createFolder(), createFolder()];
  await checkPullRequest(repo, { only: ['pages', 'posters', 'steps'], out: folders[0] });
  await checkPullRequest(repo, { only: ['review'], out: folders[1] });
  const whole = await checkPullRequest(repo, { only: undefined });

  const args = ['merge', ...folders, '--format', 'json'];
  const { stdout, exitCode } = await lookgate(args, { cwd: createFolder() });
  const merged: Report = JSON.parse(stdout);
  expect(exitCode).toBe(1);
  expect(merged.findings).toEqual(whole.findings);
  expect(new Set(merged.coverage)).toEqual(new Set(whole.coverage));
  expect(merged.trace.map(({ step }) => step)).toEqual([
    'pages',
    'posters',
    'lint',
    'review',
    'model',
  ]);
});

test('takes the strictest failOn and mode, and no verdict on trust', async () => {
  const folders = [
    folderOf({ mode: 'advisory', findings: [finding({ severity: 'warning' })] }),
    folderOf({ failOn: 'warning' }),
  ];
  const merged = await mergeReports({ folders, out: createFolder() });
  expect(merged).toMatchObject({ verdict: 'fail', failOn: 'warning', mode: 'gate' });
});

test('a finding cannot swallow one of another rule by taking its id', async () => {
  const folders = ['policy-change', 'secret'].map((rule) =>
    folderOf({ findings: [finding({ rule })] }),
  );
  const { findings } = await mergeReports({ folders, out: createFolder() });
  expect(findings.map(({ rule }) => rule)).toEqual(['policy-change', 'secret']);
});

test('keeps two pictures of one name, when it writes into an input', async () => {
  const out = folderOf(pictured(IMAGE), { [IMAGE]: png('one') });
  const other = folderOf(pictured(IMAGE), { [IMAGE]: png('two') });
  await mergeReports({ folders: [out, other], out });
  const views = (await readReportFolder(out)).findings[0]?.views ?? [];
  expect(views.map(({ image = '' }) => readFileSync(join(out, image)))).toEqual([
    png('one'),
    png('two'),
  ]);
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain(IMAGE);
});

test.each(['head', 'base'])('refuses a report of another %s', async (side) => {
  const folders = [folderOf(), folderOf({ commits: { ...commits, [side]: OTHER } })];
  await expect(mergeReports({ folders, out: createFolder() })).rejects.toThrow(
    `its ${side} is ${OTHER}`,
  );
});

test('tolerant: with no usable folder it is incomplete, and the judge is heard', async () => {
  const cwd = createFolder({
    'torn/report.json': '{',
    'stale/report.json': formatJson(report({ commits })),
  });
  const merged = await mergeReports({
    cwd,
    folders: ['missing', 'torn', 'stale'],
    out: 'out',
    expect: { head: OTHER },
    tolerant: true,
    judge: async (joined) => ({ ...joined, mode: 'advisory' }),
  });
  expect(merged).toMatchObject({
    verdict: 'incomplete',
    mode: 'advisory',
    commits: { head: OTHER },
  });
  expect(merged.coverage.map(({ subject, reason }) => `${subject}: ${reason}`)).toEqual([
    'missing: its report cannot be used: there is no such folder',
    'torn: its report cannot be used: report.json is not JSON',
    `stale: its report cannot be used: its head is ${commits.head}, not ${OTHER}`,
  ]);
  expect(await readReportFolder(join(cwd, 'out'))).toEqual(merged);
});

test('a part that every report left out fails only a tolerant merge', async () => {
  const out = createFolder();
  await checkPullRequest(createPullRequest({}, { 'a.txt': 'a' }), { out });
  const merge = (tolerant: boolean) =>
    mergeReports({ folders: [out], out: createFolder(), tolerant });
  expect((await merge(false)).verdict).toBe('pass');
  const { coverage } = await merge(true);
  expect(coverage.filter(({ state }) => state === 'failed')).toMatchObject([
    { subject: 'pages' },
    { subject: 'posters' },
  ]);
});

test.each<[string, (path: string) => unknown]>([
  ['link', (path) => symlinkSync(join(folderOf(), 'report.json'), path)],
  ['pipe', (path) => execaSync('mkfifo', [path])],
  ['folder', (path) => mkdirSync(path)],
])('refuses a report.json that is a %s', async (_, make) => {
  const dir = createFolder();
  make(join(dir, 'report.json'));
  await expect(readReportFolder(dir)).rejects.toThrow('report.json is not a regular file');
});

test('refuses a report that is too big', async () => {
  const dir = folderOf();
  truncateSync(join(dir, 'report.json'), 33 * 1024 * 1024);
  await expect(readReportFolder(dir)).rejects.toThrow('report.json is over 32 MB');
});

test.each<[Partial<Finding>, string]>([
  [{ id: '--> x' }, 'findings.0.id'],
  [{ rule: 'a\nb' }, 'findings.0.rule'],
  [{ location: { path: '../a', line: 1, endLine: 1 } }, 'outside the repository'],
])('refuses the finding %j', async (fields, cause) => {
  await expect(readReportFolder(folderOf({ findings: [finding(fields)] }))).rejects.toThrow(cause);
});

test('drops the reference to anything but a PNG file in images/', async () => {
  const real = folderOf(pictured(IMAGE), { [IMAGE]: png('') });
  const linkAt = (name: string): string => {
    const dir = folderOf(pictured(IMAGE), { [IMAGE]: '' });
    rmSync(join(dir, name), { recursive: true });
    symlinkSync(join(real, name), join(dir, name));
    return dir;
  };
  const huge = folderOf(pictured(IMAGE), { [IMAGE]: png('') });
  truncateSync(join(huge, IMAGE), 11 * 1024 * 1024);
  const bad = [
    linkAt(IMAGE),
    linkAt('images'),
    huge,
    folderOf(pictured(IMAGE)),
    folderOf(pictured(IMAGE), { [IMAGE]: '<svg></svg>' }),
    folderOf(pictured('images/../a.png'), { 'a.png': png(''), [IMAGE]: png('') }),
  ];
  const imageOf = async (dir: string) => (await readReportFolder(dir)).findings[0]?.views[0]?.image;
  expect(await imageOf(real)).toBe(IMAGE);
  expect(await Promise.all(bad.map(imageOf))).toEqual(bad.map(() => undefined));
});
