import { constants, existsSync } from 'node:fs';
import { chmod, cp, mkdir, writeFile } from 'node:fs/promises';
import { basename, delimiter, join, resolve } from 'node:path';
import type { AppConfig } from '../../config/app.ts';
import { openConfinedShell } from '../../sandbox/confined.ts';
import { readConfinement } from '../../sandbox/confinement.ts';
import { harmlessEnvironment, registryEnvironment } from '../../sandbox/environment.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import {
  type Ending,
  type Job,
  openShell,
  type Shell,
  type StartOptions,
} from '../../sandbox/shell.ts';
import { type App, BootFailure, type BootStage } from '../app.ts';
import { QUIET } from './quiet.ts';
import { tellingLines } from './telling-lines.ts';
import { createVariables, requireVariables, type Variables } from './variables.ts';

const DEFAULT_TIMEOUT_SECONDS = 900;

export interface Side {
  /** An exported tree, which is only read. */
  checkout: string;
  side: 'base' | 'head';
  commit?: string;
}

interface CommandOptions {
  /** Default: the app's root. */
  cwd?: string;
  env?: Record<string, string>;
}

type Outcome = Ending & { log: string; timedOut: boolean };

/** Where one side of one app is built and run. */
export interface Workbench {
  /** A private copy of the checkout. */
  folder: string;
  /** The app's root in it. */
  root: string;
  /** First on the PATH. */
  bin: string;
  /** For a package manager that has to be fetched. */
  managerFolder: string;
  /** False for a confined head: what its code has touched must serve no other build. */
  mayFillCache: boolean;
  /** Variables that the tools need. The app's and the config's win. */
  toolEnv: Record<string, string>;
  variables: Variables;
  shell: Shell;
  notes: string[];
  /** What may explain any failure, such as the wrong Node. */
  suspicions: string[];
  copyCheckout(): Promise<void>;
  start(stage: BootStage, command: string, options?: CommandOptions): Job;
  attempt(stage: BootStage, command: string, options?: CommandOptions): Promise<Outcome>;
  /** Throws unless the command succeeds. */
  run(stage: BootStage, command: string, options?: CommandOptions): Promise<string>;
  /** Throws where a command that the user wrote names a variable that it will not get. */
  requireVariables(stage: BootStage, command: string): void;
  failure(stage: BootStage, headline: string, log?: string, advice?: string): BootFailure;
  commandFailure(stage: BootStage, command: string, outcome: Outcome): BootFailure;
  close(): Promise<void>;
}

const ADVICE: Partial<Record<BootStage, string>> = {
  install: 'If the project is installed in another way, set app.install.',
  build: 'If the build needs variables or another command, set app.env or app.build.',
};

function purposeOf(stage: BootStage): StartOptions['purpose'] {
  return stage === 'install' || stage === 'build' ? stage : 'serve';
}

export function listCommands(commands: AppConfig['build']): string[] {
  return commands === undefined || commands === 'off' ? [] : [commands].flat();
}

export async function openWorkbench(
  app: Pick<App, 'root' | 'config' | 'env'>,
  { checkout, side, commit }: Side,
): Promise<Workbench> {
  const scratch = await createScratch();
  const shared = await createScratch();
  const folder = join(scratch.dir, 'tree');
  const root = resolve(folder, app.root);
  const bin = join(scratch.dir, 'bin');
  const tmp = join(shared.dir, 'tmp');
  const gitConfig = join(scratch.dir, 'gitconfig');
  const managerFolder = join(scratch.dir, 'manager');
  const confined =
    readConfinement() &&
    openConfinedShell({
      dir: scratch.dir,
      writable: [folder, managerFolder, tmp],
      readable: [bin, gitConfig],
    });
  const shell = confined ?? openShell(scratch.dir);
  const timeoutSeconds = app.config.timeout ?? DEFAULT_TIMEOUT_SECONDS;

  async function close(): Promise<void> {
    await shell.close();
    await Promise.all([scratch.remove(), shared.remove()]);
  }

  let variables: Variables;
  try {
    const { config } = app;
    variables = await createVariables({ side, commit, env: config.env, config, tmp });
    await Promise.all([mkdir(bin), mkdir(tmp, { recursive: true }), writeFile(gitConfig, '')]);
    // A database that runs as another user can write here, though nobody can list the way to it.
    await Promise.all([chmod(shared.dir, 0o711), chmod(tmp, 0o1777)]);
    await confined?.expose(Object.values(variables.ports).map(Number));
  } catch (error) {
    await close();
    throw error;
  }

  function environment(stage: BootStage, extra?: Record<string, string>): Record<string, string> {
    const env: Record<string, string> = {
      ...harmlessEnvironment([]),
      ...(stage === 'install' && registryEnvironment()),
      ...QUIET,
      GIT_CONFIG_GLOBAL: gitConfig,
      GIT_CEILING_DIRECTORIES: scratch.dir,
      ...bench.toolEnv,
      ...app.env,
      ...variables.values,
      ...extra,
    };
    const packageBins = [root, folder].map((each) => join(each, 'node_modules', '.bin'));
    return { ...env, PATH: [bin, ...packageBins, env.PATH].join(delimiter) };
  }

  function clean(text: string): string {
    return variables
      .mask(text)
      .replaceAll(`file://${folder}/`, './')
      .replaceAll(`${folder}/`, './')
      .replaceAll(folder, '.')
      .replaceAll(tmp, '$LOOKGATE_TMP')
      .replaceAll(scratch.dir, '..')
      .replace(/(?<=:\/\/)[^\s/@]+:[^\s/@]+(?=@)/g, '***');
  }

  const bench: Workbench = {
    folder,
    root,
    bin,
    managerFolder,
    mayFillCache: !confined || side === 'base',
    toolEnv: {},
    variables,
    shell,
    notes: [],
    suspicions: [],
    async copyCheckout() {
      await cp(checkout, folder, {
        recursive: true,
        verbatimSymlinks: true,
        mode: constants.COPYFILE_FICLONE,
        filter: (path) => basename(path) !== '.git',
      });
      confined?.cutLinksOut();
      if (existsSync(root)) return;
      throw bench.failure(
        'install',
        `The ${side} has no folder ${app.root}.`,
        '',
        'Check app.root.',
      );
    },
    start: (stage, command, options) =>
      shell.start(command, {
        cwd: options?.cwd ?? root,
        env: environment(stage, options?.env),
        purpose: purposeOf(stage),
      }),
    async attempt(stage, command, options) {
      const job = bench.start(stage, command, options);
      let timedOut = false;
      const timer = setTimeout(() => {
        timedOut = true;
        job.kill();
      }, timeoutSeconds * 1000);
      const ending = await job.ended;
      clearTimeout(timer);
      return { ...ending, timedOut, log: job.output() };
    },
    async run(stage, command, options) {
      const outcome = await bench.attempt(stage, command, options);
      if (!outcome.isSuccess) throw bench.commandFailure(stage, command, outcome);
      return outcome.log;
    },
    requireVariables: (stage, command) => requireVariables(command, environment(stage)),
    failure(stage, headline, log = '', advice = ADVICE[stage]) {
      const parts = [headline, tellingLines(clean(log)), ...bench.suspicions, advice];
      return new BootFailure(stage, clean(parts.filter(Boolean).join('\n')), clean(log));
    },
    commandFailure(stage, command, { timedOut, description, log }) {
      if (!timedOut) return bench.failure(stage, `\`${command}\` ${description}.`, log);
      const headline = `\`${command}\` did not end within ${timeoutSeconds} s.`;
      const advice =
        'Raise app.timeout. A command that keeps running belongs in app.start or app.services.';
      return bench.failure(stage, headline, log, advice);
    },
    close,
  };
  return bench;
}
