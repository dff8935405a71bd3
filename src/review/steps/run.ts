import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, realpath, symlink } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Change } from '../../change/change.ts';
import { isVendored } from '../../config/paths.ts';
import type { Config } from '../../config/schema.ts';
import type { StepConfig } from '../../config/steps.ts';
import { findingId } from '../../report/id.ts';
import type { Finding, Outcome } from '../../report/schema.ts';
import { runConfined } from '../../sandbox/confined.ts';
import { readConfinement } from '../../sandbox/confinement.ts';
import { harmlessEnvironment, registryEnvironment } from '../../sandbox/environment.ts';
import { type RunResult, runCommand } from '../../sandbox/run.ts';
import { maskSecrets } from '../secrets.ts';
import { findingsOnChange, resolvePaths } from './filter.ts';
import { readSarif, type ToolReport } from './sarif.ts';
import { withSeverities } from './severity.ts';

type CommandStep = StepConfig & { run: string };

const STACK_FRAME = /^\s+at \S/;
const TAIL_LINES = 12;
const MAX_MESSAGE_CHARACTERS = 1200;
/** The shell's codes for a command that cannot be run, or is not there. */
const CANNOT_RUN = [126, 127];
/** A command that fetches packages. */
const INSTALLS =
  /\b((npm|pnpm|yarn|bun|pip3?|poetry|pipenv|bundle|composer) (ci|i|install|add|dlx)|npx|uvx|uv sync|go mod download|cargo fetch)(?![\w-])|\byarn( +--[\w-]+)* *($|[;&])/m;

/** Link by link, since an install empties the folder, and would do so through a link to it. */
async function linkPackages(root: string, copy: string, workspace: string): Promise<void> {
  const [from, to] = [root, copy].map((top) => join(top, workspace, 'node_modules')) as [
    string,
    string,
  ];
  if (!existsSync(from) || existsSync(to)) return;
  const scopes = (await readdir(from)).filter((name) => name.startsWith('@') || name === '.bin');
  for (const scope of ['', ...scopes]) {
    await mkdir(join(to, scope));
    for (const name of await readdir(join(from, scope))) {
      if (!scopes.includes(join(scope, name)))
        await symlink(join(from, scope, name), join(to, scope, name));
    }
  }
}

/** A copy of the head that the steps share, so that what they write reaches nobody's files. */
export async function prepareWorkspace(change: Change): Promise<string> {
  const head = await change.checkout('head');
  const folder = join(`${head}-steps`, 'project');
  await cp(head, folder, { recursive: true, verbatimSymlinks: true });
  // A confined run has no checkout of a user, and so no installed packages to borrow.
  if (readConfinement()) return realpath(folder);
  // One level up, Node finds the user's packages, and an install cannot replace them.
  const packages = join(change.root, 'node_modules');
  if (existsSync(packages)) await symlink(packages, join(folder, '..', 'node_modules'), 'junction');
  const manifests = (await change.listFiles('head')).filter(
    (path) => path.endsWith('/package.json') && !isVendored(path),
  );
  for (const manifest of manifests) await linkPackages(change.root, folder, dirname(manifest));
  return realpath(folder);
}

/** A step's own words, without colours or secrets. */
async function clean(text: string, step: CommandStep): Promise<string> {
  const values = step.env
    .map((name) => process.env[name] ?? '')
    .filter((value) => value.length > 3);
  const hidden = values.reduce((rest, value) => rest.replaceAll(value, '[masked]'), text);
  return maskSecrets('output.txt', stripVTControlCharacters(hidden));
}

async function tailOf({ stdout, stderr }: RunResult, step: CommandStep): Promise<string> {
  const lines = (await clean(`${stdout}\n${stderr}`, step))
    .split('\n')
    .filter((line) => line.trim() && !STACK_FRAME.test(line));
  return lines.slice(-TAIL_LINES).join('\n').slice(-MAX_MESSAGE_CHARACTERS) || 'it printed nothing';
}

async function failureFinding(step: CommandStep, result: RunResult): Promise<Finding> {
  return {
    id: findingId(step.id),
    rule: step.id,
    severity: 'error',
    status: 'new',
    message: `The step ${step.id} fails with exit code ${result.exitCode}: ${await tailOf(result, step)}`,
    advice: `Run \`${step.run}\`, and fix what it reports`,
    edits: [],
    views: [],
  };
}

async function readReport(
  step: CommandStep,
  result: RunResult,
  folder: string,
): Promise<ToolReport> {
  try {
    return readSarif(result.stdout, folder);
  } catch (error) {
    const tail = await tailOf(result, step);
    throw new Error(`it ended with exit code ${result.exitCode} and printed no SARIF: ${tail}`, {
      cause: error,
    });
  }
}

function execute(step: CommandStep, folder: string): Promise<RunResult> {
  const env = harmlessEnvironment(step.env);
  const programs = [folder, join(folder, '..')].map((at) => join(at, 'node_modules', '.bin'));
  env.PATH = [...programs, env.PATH].join(delimiter);
  const options = { cwd: folder, env, timeoutMs: step.timeout * 1000 };
  if (!readConfinement()) return runCommand(step.run, options);
  const mayInstall = INSTALLS.test(step.run);
  if (mayInstall) Object.assign(env, registryEnvironment());
  const quarters = { dir: dirname(folder), writable: [folder], readable: [] };
  return runConfined(step.run, { ...options, mayInstall }, quarters);
}

/** Runs one of the project's steps. Throws where it gives no verdict. */
export async function runStep(
  step: CommandStep,
  folder: string,
  change: Change,
  config: Config,
): Promise<Outcome> {
  const result = await execute(step, folder);
  if (result.timedOut)
    throw new Error(
      `it did not end within ${step.timeout} s. Raise its timeout if it needs longer`,
    );
  if (result.exitCode === undefined || CANNOT_RUN.includes(result.exitCode)) {
    throw new Error(`its command could not be run to its end: ${await tailOf(result, step)}`);
  }

  const subject = { kind: 'step', subject: step.id } as const;
  if (step.format === 'exit-code') {
    const findings = result.exitCode === 0 ? [] : [await failureFinding(step, result)];
    return {
      findings: withSeverities(findings, step, config),
      coverage: [{ ...subject, state: 'checked' }],
      halts: findings.length > 0,
    };
  }

  const { results, failure } = await readReport(step, result, folder);
  const findings = await findingsOnChange(step.id, await resolvePaths(results, change), change);
  for (const finding of findings)
    finding.message = (await clean(finding.message, step)).slice(0, MAX_MESSAGE_CHARACTERS);
  // Linters exit with 1 when they have results. With none, a failure is the tool's own.
  const problem =
    failure ??
    (result.exitCode !== 0 && results.length === 0 ? `exit code ${result.exitCode}` : undefined);
  const coverage = problem
    ? ({
        ...subject,
        state: 'failed',
        reason: `it did not finish: ${await clean(problem, step)}`,
      } as const)
    : ({ ...subject, state: 'checked' } as const);
  return {
    findings: withSeverities(findings, step, config),
    coverage: [coverage],
    halts: problem !== undefined,
  };
}
