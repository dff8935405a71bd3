import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { findBrowser } from '../../src/browser/find.ts';
import { reportSchema } from '../../src/report/schema.ts';
import { createFolder } from '../support/repo.ts';
import { lookgate } from './lookgate.ts';

/** A home whose git has no identity, cannot sign, ignores every script and refuses every commit. */
function awkwardHome(): string {
  const home = createFolder({
    '.gitconfig': [
      '[user]\nuseConfigOnly = true',
      '[commit]\ngpgsign = true',
      '[gpg]\nprogram = false',
      '[init]\ndefaultBranch = trunk',
      '[core]\nhooksPath = ~/hooks\nexcludesFile = ~/ignore\nautocrlf = true\n',
    ].join('\n'),
    'hooks/pre-commit': '#!/bin/sh\nexit 1\n',
    ignore: '*.js\n',
  });
  chmodSync(join(home, 'hooks/pre-commit'), 0o755);
  return home;
}

test('the demo catches its change whatever the git config, and leaves only the report', async () => {
  const cwd = createFolder();
  const home = awkwardHome();
  const env = {
    HOME: home,
    GIT_CONFIG_GLOBAL: join(home, '.gitconfig'),
    TMPDIR: createFolder(),
    // Playwright's cache would move with HOME.
    LOOKGATE_BROWSER: await findBrowser(),
  };
  const { exitCode, stdout } = await lookgate(['demo'], { cwd, env });
  expect(exitCode).toBe(0);

  const out = join(cwd, '.lookgate/demo');
  const report = reportSchema.parse(JSON.parse(readFileSync(join(out, 'report.json'), 'utf8')));
  const errors = report.findings.filter((finding) => finding.severity === 'error');
  expect(errors.map(({ rule, status }) => [rule, status])).toEqual([
    ['no-debugger', 'new'],
    ['page-error', 'new'],
    ['page-overflow', 'new'],
  ]);
  const picture = errors.at(-1)?.views[0]?.image ?? 'no picture';
  expect(existsSync(join(out, picture))).toBe(true);
  expect(stdout).toContain(join(out, 'report.html'));
  expect(stdout).not.toContain('\u001b');
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});

test('the demo fails when the gate could not look', async () => {
  const env = { LOOKGATE_BROWSER: 'false' };
  const { exitCode, stderr } = await lookgate(['demo'], { cwd: createFolder(), env });
  expect(exitCode).toBe(3);
  expect(stderr).toContain('should also have found page-overflow, page-error');
});

test('the shop itself has no defect at any width', async () => {
  const args = ['scan', resolve('examples/shop'), '--widths', '320-1400', '--format', 'json'];
  const { stdout } = await lookgate(args, { cwd: createFolder() });
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'pass', findings: [] });
});
