import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test, vi } from 'vitest';
import { fix } from '../../src/fix/fix.ts';
import { fixRound } from '../../src/fix/round.ts';
import { checkAndSuggest } from '../../src/fix/suggest.ts';
import { check } from '../../src/gate/check.ts';
import { mergeReports } from '../../src/gate/merge.ts';
import { formatHtml } from '../../src/output/html.ts';
import { formatMarkdown } from '../../src/output/markdown.ts';
import { formatSarif } from '../../src/output/sarif.ts';
import { formatText } from '../../src/output/text.ts';
import type { Edit, Report } from '../../src/report/schema.ts';
import { exitCodeOf } from '../../src/report/verdict.ts';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, createRepo, type Files, type Repo } from '../support/repo.ts';

const BAD = 'a { color: --brand; }\n';
const GOOD = 'a { color: var(--brand); }\n';
const CONFIG = '.lookgate/config.yml';

function configWith(fixConfig?: object): string {
  return JSON.stringify({ app: 'off', failOn: 'warning', fix: fixConfig });
}

/** A branch that adds `files` to a project with no pages. */
function project(files: Files, fixConfig?: object): Repo {
  const repo = createRepo({ [CONFIG]: configWith(fixConfig), 'notes.txt': 'Notes\n' });
  repo.git('checkout', '--quiet', '-b', 'feature');
  repo.write(files);
  repo.commit();
  return repo;
}

/** By file: `fixed`, or the reason why not. */
function results({ fix: made, findings }: Report): Record<string, string | undefined> {
  const entries = (made?.outcomes ?? []).map(({ id, state, reason }) => [
    findings.find((finding) => finding.id === id)?.location?.path,
    state === 'fixed' ? state : reason,
  ]);
  return Object.fromEntries(entries);
}

function stateOf(repo: Repo) {
  return {
    status: repo.git('--no-optional-locks', 'status', '--porcelain', '--untracked-files=all'),
    index: readFileSync(join(repo.dir, '.git/index')),
    head: repo.git('log', '-1', '--format=%H %D', '--decorate-refs=refs/heads/feature'),
    worktrees: repo.git('worktree', 'list'),
  };
}

const branchesOf = (repo: Repo): string[] =>
  repo.git('branch', '--format=%(refname:short)').split('\n');
const changedBy = (repo: Repo, report: Report): string =>
  repo.git('diff', '--name-only', `${report.fix?.branch}~`, `${report.fix?.branch}`);

test('commits once on a new branch, keeps bytes and modes, and touches nothing else', async () => {
  const latin = (text: string): Buffer => Buffer.from(`/* é */\r\n${text.trim()}\r\n`, 'latin1');
  const repo = project({ 'a.css': BAD + BAD, 'sub/b c.css': latin(BAD) });
  chmodSync(join(repo.dir, 'a.css'), 0o755);
  const head = repo.commit();
  for (const hook of ['pre-commit', 'post-checkout', 'reference-transaction']) {
    writeFileSync(join(repo.dir, '.git/hooks', hook), '#!/bin/sh\ntouch hooked\n', { mode: 0o755 });
  }
  const before = stateOf(repo);
  const home = createFolder();
  const env = { HOME: home, XDG_CONFIG_HOME: home, GIT_CONFIG_GLOBAL: '/dev/null' };

  const run = await lookgate(['fix'], { cwd: join(repo.dir, 'sub'), env });

  const branch = `lookgate-fix-${head.slice(0, 7)}`;
  expect(run.stdout).toContain('Fixed 3 of 3 findings: with the fix, no new problems');
  expect(run.stdout).toContain(`git merge ${branch}`);
  expect(run.exitCode).toBe(0);
  expect(stateOf(repo)).toEqual(before);
  expect(repo.git('log', '--format=%an %P', `HEAD..${branch}`)).toBe(`Lookgate ${head}`);
  expect(repo.git('ls-tree', branch, 'a.css')).toMatch(/^100755/);
  expect((await check({ cwd: repo.dir, head: branch })).findings).toEqual([]);
  expect((await fix({ cwd: repo.dir })).fix?.branch).toBe(`${branch}-2`);
  repo.git('merge', '--quiet', branch);
  repo.git('fsck', '--strict');
  expect(readFileSync(join(repo.dir, 'sub/b c.css'))).toEqual(latin(GOOD));
});

test('takes ids by their start, and exits by what remains', async () => {
  const repo = project({ 'a.css': BAD + BAD });
  const cwd = repo.dir;
  const first = (await check({ cwd })).findings[0]?.id ?? '';
  const report = await fix({ cwd, ids: [first.slice(0, 6)], branch: 'mine' });
  expect(report.fix?.outcomes).toMatchObject([{ id: first, state: 'fixed' }]);
  expect(repo.git('show', 'mine:a.css')).toBe((GOOD + BAD).trim());
  expect(exitCodeOf(report)).toBe(1);

  await expect(fix({ cwd, ids: ['nope'] })).rejects.toThrow(
    `No finding has the id "nope". Choose from ${first}`,
  );
  for (const branch of ['mine', 'mine/too', 'feature']) {
    await expect(fix({ cwd, branch })).rejects.toMatchObject({ code: 'branch-taken' });
  }
  await expect(fix({ cwd, branch: 'a..b' })).rejects.toMatchObject({ code: 'bad-branch' });
  expect(branchesOf(repo)).toEqual(['feature', 'main', 'mine']);
});

test('advises no merge into a branch that lacks the change', async () => {
  const repo = project({ 'a.css': BAD });
  const cwd = repo.dir;
  expect(formatText(await fix({ cwd, head: 'feature' }))).toContain('git merge');
  repo.git('checkout', '--quiet', 'main');
  const text = formatText(await fix({ cwd, head: 'feature' }));
  expect(text).toContain('Merge it into the branch that was checked');
  expect(text).not.toContain('git merge');
});

test('makes no branch where there is nothing to fix, and clears the last patch', async () => {
  const repo = project({ 'a.css': BAD });
  await fixRound({ cwd: repo.dir });
  repo.write({ 'a.css': GOOD });
  const report = await fix({ cwd: repo.dir });
  expect(formatText(report)).toContain('Nothing to fix');
  expect(branchesOf(repo)).toEqual(['feature', 'main']);
  expect(existsSync(join(repo.dir, '.lookgate/out/fix.patch'))).toBe(false);
});

test('a round passes over an id that it does not have, and fixes only the rest', async () => {
  const cwd = project({ 'a.css': BAD, 'b.css': BAD }).dir;
  const [first] = (await check({ cwd })).findings;
  const fixed = await fixRound({ cwd, ids: [first.id, '00000000'] });
  expect(results(fixed)).toEqual({ [first.location.path]: 'fixed' });
  expect(results(await fixRound({ cwd, ids: ['00000000'] }))).toEqual({});
});

test("never overwrites a user's fix.patch", async () => {
  const out = createFolder({ 'fix.patch': 'Mine' });
  const cwd = project({ 'a.css': BAD }).dir;
  await expect(fix({ cwd, out })).rejects.toMatchObject({ code: 'out-taken' });
  expect(readFileSync(join(out, 'fix.patch'), 'utf8')).toBe('Mine');
});

test.each([
  ['left-out', { 'notes.txt': 'Private\n' }, '1'],
  ['committed', { 'b.css': BAD }, '2'],
])('with uncommitted work %s, the printed command takes the fix', async (kind, work, commits) => {
  const repo = project({ 'a.css': BAD });
  repo.write(work);
  const before = stateOf(repo);
  const report = await fix({ cwd: repo.dir, branch: "it's" });
  expect(stateOf(repo)).toEqual(before);
  expect(report.fix?.uncommitted).toBe(kind);
  expect(repo.git('rev-list', '--count', "HEAD..it's")).toBe(commits);
  expect(repo.git('show', "it's:notes.txt")).toBe('Notes');
  const [command = ''] = /git diff-tree .*/.exec(formatText(report)) ?? [];
  execaSync(command, { shell: true, cwd: repo.dir });
  expect((await check({ cwd: repo.dir })).findings).toEqual([]);
});

test('mends a poster, with both pictures, and tells its status as that without the fix', async () => {
  const repo = createRepo({ [CONFIG]: 'app: off\nposters: [sale.yml]\n' });
  repo.git('checkout', '--quiet', '-b', 'feature');
  repo.write({
    'sale.yml': `canvas: { width: 300, height: 400 }
palette: cherry
background: "#884444"
elements: [{ type: title, content: Sale }]
`,
  });
  repo.commit();
  const report = await fix({ cwd: repo.dir });
  const pictures = { before: expect.any(String), after: expect.any(String) };
  expect(report.fix?.outcomes).toMatchObject([{ state: 'fixed', ...pictures }]);
  expect(formatText(report)).toContain('sale.yml: failed without the fix');
  expect((await check({ cwd: repo.dir, head: report.fix?.branch })).findings).toEqual([]);
});

describe('fix.verify', () => {
  const THREE = { 'a.css': BAD, 'b.css': BAD, 'c.css': BAD };

  test('drops the fixes on which it fails or hangs, and every format says why', async () => {
    const verify =
      'if grep -q var b.css; then echo "<b> broke"; exit 1; fi; if grep -q var c.css; then sleep 600; fi';
    const repo = project(THREE, { verify, timeout: 2 });
    const report = await fix({ cwd: repo.dir });
    expect(results(report)).toEqual({
      'a.css': 'fixed',
      'b.css': expect.stringContaining('fix.verify fails with exit code 1: <b> broke'),
      'c.css': expect.stringContaining('did not end within 2 s'),
    });
    expect(changedBy(repo, report)).toBe('a.css');
    for (const format of [formatText, formatMarkdown, formatHtml]) {
      const text = format(report);
      for (const part of ['Fixed 1 of 3', 'a.css:1', 'did not end', 'git merge lookgate-fix-']) {
        expect(text).toContain(part);
      }
    }
    expect(formatHtml(report)).not.toContain('<b> broke');
    const [first, second] = JSON.parse(formatSarif(report)).runs[0].results;
    expect(first.fixes[0].artifactChanges[0].replacements[0].insertedContent.text).toBe(
      GOOD.trim(),
    );
    expect(second.properties.fix.state).toBe('unfixed');

    const out = createFolder();
    const merged = await mergeReports({ folders: [join(repo.dir, '.lookgate/out')], out });
    expect(merged).toMatchObject({ verdict: 'fail', findings: report.findings });
    expect(merged.fix).toBeUndefined();
  });

  test('keeps the smaller of two fixes that pass only alone', async () => {
    const verify = '! (grep -q var a.css && grep -q var b.css)';
    const repo = project({ 'a.css': BAD + BAD, 'b.css': BAD }, { verify });
    expect(changedBy(repo, await fix({ cwd: repo.dir }))).toBe('b.css');
  });

  test('keeps fixes that pass only together', async () => {
    const repo = project(THREE, { verify: "! grep ': --' *.css" });
    expect(changedBy(repo, await fix({ cwd: repo.dir }))).toBe('a.css\nb.css\nc.css');
  });

  test('says so when it fails without the fix too', async () => {
    const repo = project({ 'a.css': BAD }, { verify: 'exit 3' });
    const report = await fix({ cwd: repo.dir });
    expect(results(report)['a.css']).toContain('fix.verify fails without the fix too');
    expect(branchesOf(repo)).toEqual(['feature', 'main']);
  });

  test("has the project's packages and no secret, and what it writes is not committed", async () => {
    vi.stubEnv('SHOP_SECRET', 'secret');
    const verify = 'node -e "require(\'tool\')" && test -z "$SHOP_SECRET" && echo x >> notes.txt';
    const files = {
      'a.css': BAD,
      '.gitignore': 'node_modules\n',
      'node_modules/tool/index.js': '',
    };
    const repo = project(files, { verify });
    const report = await fix({ cwd: repo.dir }).finally(() => vi.unstubAllEnvs());
    expect(changedBy(repo, report)).toBe('a.css');
    expect(stateOf(repo).status).toBe('');
  });

  test('comes from the target branch, and a change of it holds the check', async () => {
    const files = { 'a.css': BAD, [CONFIG]: configWith({ verify: 'true' }) };
    const repo = project(files, { verify: 'grep -q ": --" a.css' });
    const report = await fixRound({ cwd: repo.dir, head: 'HEAD', policy: 'main' });
    expect(results(report)).toEqual({
      'a.css': expect.stringContaining('fix.verify fails'),
      [CONFIG]: expect.stringContaining('needs an approval'),
    });
  });

  test('a SIGKILL keeps what was proved, and leaves no work tree, command or branch', async () => {
    const pidFile = join(createFolder(), 'pid');
    const verify = `if grep -q var a.css && grep -q var b.css; then echo $$ > ${pidFile}; sleep 600; fi`;
    const repo = project({ 'a.css': BAD, 'b.css': BAD + BAD }, { verify });
    const before = stateOf(repo);
    const temporary = createFolder();
    const run = lookgate(['fix'], { cwd: repo.dir, env: { TMPDIR: temporary } });
    const patience = { timeout: 50_000 };
    await expect
      .poll(() => existsSync(pidFile) && readFileSync(pidFile, 'utf8'), patience)
      .toMatch(/\d\n/);
    run.kill('SIGKILL');
    await run;

    const pid = readFileSync(pidFile, 'utf8').trim();
    const stateOfCommand = () =>
      execaSync('ps', ['-o', 'stat=', '-p', pid], { reject: false }).stdout;
    await expect.poll(stateOfCommand, patience).toMatch(/^(Z.*)?$/);
    await expect
      .poll(() => readdirSync(temporary).filter((name) => name.startsWith('lookgate-')), patience)
      .toEqual([]);
    expect(stateOf(repo)).toEqual(before);
    expect(branchesOf(repo)).toEqual(['feature', 'main']);
    repo.git('apply', '.lookgate/out/fix.patch');
    expect(readFileSync(join(repo.dir, 'a.css'), 'utf8')).toBe(GOOD);
  });
});

describe('a later round', () => {
  const edit = (path: string, replacement: string, line = 1): Edit => ({
    path,
    line,
    endLine: line,
    replacement: replacement.trim(),
  });

  /** A first round's folder, with the given proposals in place of its fixes. */
  async function withProposals(repo: Repo, proposals: Record<string, Edit[]>): Promise<string> {
    const out = createFolder();
    const report = await fixRound({ cwd: repo.dir, head: 'HEAD', out });
    for (const outcome of report.fix?.outcomes ?? []) {
      const path = outcome.fix?.edits[0]?.path ?? '';
      const edits = proposals[path];
      if (!edits) continue;
      const untried = { by: 'model', summary: 'Mend it', edits };
      Object.assign(outcome, { state: 'unfixed', fix: undefined, untried, isOpen: true });
    }
    writeFileSync(join(out, 'report.json'), JSON.stringify(report));
    return out;
  }

  test('loses no fix to a proposal that does not apply, is prose, fails or conflicts', async () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'f', 'g'];
    const files = Object.fromEntries(names.map((name) => [`${name}.css`, BAD]));
    const repo = project({ ...files, 'theme.css': 'b { margin: 1px; }\n' });
    const resume = await withProposals(repo, {
      'b.css': [edit('b.css', GOOD, 9)],
      'c.css': [edit('gone.css', GOOD)],
      'd.css': [],
      'e.css': [edit('e.css', 'a { color: --other; }')],
      'f.css': [edit('f.css', GOOD), edit('theme.css', 'b { margin: 2px; }')],
      'g.css': [edit('g.css', `${GOOD}i { top: 0; }`), edit('theme.css', 'b { margin: 3px; }')],
    });
    const report = await fixRound({ cwd: repo.dir, head: 'HEAD', resume, out: resume });
    expect(results(report)).toEqual({
      'a.css': 'fixed',
      'b.css': 'It does not apply: b.css has no lines 9 to 9: it has 1',
      'c.css': 'It does not apply: the head has no plain file gone.css',
      'd.css': 'It changes nothing',
      'e.css': expect.stringContaining('The finding remains'),
      'f.css': 'fixed',
      'g.css': expect.stringContaining('It conflicts with the fix of'),
    });
    expect(report.fix?.outcomes.filter(({ isOpen }) => isOpen)).toHaveLength(5);
    expect(branchesOf(repo)).toEqual(['feature', 'main']);
    repo.git('apply', join(resume, 'fix.patch'));
    expect(repo.git('diff', '--name-only')).toBe('a.css\nf.css\ntheme.css');
  });

  test('refuses the folder of another head', async () => {
    const repo = project({ 'a.css': BAD });
    const resume = await withProposals(repo, {});
    repo.commit();
    const round = fixRound({ cwd: repo.dir, head: 'HEAD', resume });
    await expect(round).rejects.toMatchObject({ code: 'stale-report' });
  });
});

describe('checkAndSuggest', () => {
  test('marks the fixes that pass alone, and keeps the verdict', async () => {
    const repo = project({ 'a.css': BAD, 'b.css': BAD }, { verify: '! grep -q var b.css' });
    const report = await checkAndSuggest({ cwd: repo.dir });
    expect(report.verdict).toBe('fail');
    expect(report.findings.map(({ remedy }) => remedy?.isProved ?? false)).toEqual([true, false]);
    expect(formatText(report)).toContain('Proved   Write var(--name)');
    expect(branchesOf(repo)).toEqual(['feature', 'main']);
  });

  test('does nothing more where nothing is new', async () => {
    const { trace } = await checkAndSuggest({ cwd: project({ 'a.css': GOOD }).dir });
    expect(trace.map(({ step }) => step)).not.toContain('suggest');
  });
});
