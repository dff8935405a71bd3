import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import picocolors from 'picocolors';
import { findRepositoryRoot } from '../../change/repository.ts';
import type { ModelConfig } from '../../config/model.ts';
import { CONFIG_FILES } from '../../config/places.ts';
import { loadPolicy } from '../../gate/policy/load.ts';
import { count, plainLine } from '../../output/plain.ts';
import { UsageError } from '../../report/errors.ts';
import { EXIT_CODE } from '../../report/verdict.ts';
import { wantsColor } from '../terminal.ts';
import { diagnoseBrowser } from './browser.ts';
import type { Diagnosis } from './diagnosis.ts';
import { diagnoseModel } from './model.ts';

const SUBJECT_COLUMNS = 9;

/** A mistake in the set-up is a diagnosis. Any other error is our bug. */
function problemFrom(subject: Diagnosis['subject'], error: unknown): Diagnosis {
  if (!(error instanceof UsageError)) throw error;
  return { subject, state: 'problem', detail: error.message };
}

async function diagnoseGit(cwd: string): Promise<Diagnosis & { root?: string }> {
  const root = await findRepositoryRoot(cwd);
  const { stdout: version } = await execa('git', ['--version']);
  if (root) return { subject: 'Git', state: 'ok', detail: `${version}, in ${root}`, root };
  return {
    subject: 'Git',
    state: 'note',
    detail: `${version}, but this folder is not in a repository.`,
    remedy: 'Run `check` inside one. `scan` and `demo` work anywhere.',
  };
}

async function diagnoseConfig(root: string): Promise<Diagnosis & { model?: ModelConfig }> {
  const { model } = (await loadPolicy(root)).config;
  const file = CONFIG_FILES.find((name) => existsSync(join(root, name)));
  const detail = file ? `${file} is valid.` : `No ${CONFIG_FILES[0]}, so the defaults apply.`;
  return { subject: 'Config', state: 'ok', detail, model };
}

function formatDiagnosis({ subject, state, detail, remedy }: Diagnosis): string {
  const colors = picocolors.createColors(wantsColor(process.stdout));
  const mark = { ok: colors.green('✓'), note: colors.dim('·'), problem: colors.red('✗') }[state];
  const line = `${mark} ${colors.bold(subject.padEnd(SUBJECT_COLUMNS))}${plainLine(detail)}`;
  return remedy ? `${line}\n  ${' '.repeat(SUBJECT_COLUMNS)}${plainLine(remedy)}` : line;
}

export async function runDoctor({ install = false }: { install?: boolean }): Promise<number> {
  const cwd = process.cwd();
  const browser = await diagnoseBrowser(install);
  const git = await diagnoseGit(cwd).catch((error) => ({
    ...problemFrom('Git', error),
    root: undefined,
  }));
  const config = await diagnoseConfig(git.root ?? cwd).catch((error) => ({
    ...problemFrom('Config', error),
    model: undefined,
  }));

  const diagnoses = [...browser, git, config, await diagnoseModel(config)];
  const problems = diagnoses.filter((diagnosis) => diagnosis.state === 'problem').length;
  console.log(diagnoses.map(formatDiagnosis).join('\n'));
  console.log(problems > 0 ? `\n${count(problems, 'problem')} to fix.` : '\nLookgate is ready.');
  return problems > 0 ? EXIT_CODE.usage : EXIT_CODE.pass;
}
