// A project's commands under confinement: the counterparts of `openShell` and `runCommand`.

import { closeSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Cell, type CellJob, type CellOptions, type Command, openCell } from './cell.ts';
import { cutLinksOut } from './links-out.ts';
import { openRelay, type Relay } from './relay.ts';
import { MAX_OUTPUT_BYTES, type RunOptions, type RunResult } from './run.ts';
import { describeEnding, type Ending, type Job, readEnd, readLog, type Shell } from './shell.ts';

/** These would name folders or proxies that a cell cannot see. */
const OUTER_VARIABLE = /^(XDG_\w+_HOME|TEMP|TMP|\w*_PROXY|npm_config_(cache|noproxy))$/i;

/** The folders of one side, or of the steps. */
export interface ConfinedFolders {
  /** Gets a home, a temporary folder and the logs. The commands see nothing else of it. */
  dir: string;
  writable: string[];
  readable: string[];
}

type Prepared = Pick<CellOptions, 'writable' | 'readable' | 'logs'> & {
  adaptEnvironment(env: Record<string, string>): Record<string, string>;
};

function prepareFolders({ dir, writable, readable }: ConfinedFolders): Prepared {
  const [HOME, TMPDIR, logs] = [join(dir, 'home'), join(dir, 'temp'), join(dir, 'logs')];
  for (const folder of [...writable, HOME, TMPDIR, logs]) mkdirSync(folder, { recursive: true });
  return {
    writable: [...writable, HOME, TMPDIR],
    readable,
    logs,
    adaptEnvironment(env) {
      const kept = Object.entries(env).filter(
        ([name, value]) => !(OUTER_VARIABLE.test(name) && process.env[name] === value),
      );
      return { ...Object.fromEntries(kept), HOME, TMPDIR };
    },
  };
}

/** In a cell of its own. Once it has ended, nothing that it started is left. */
function startAlone(options: CellOptions, command: Command): CellJob {
  const cell = openCell(options);
  const job = cell.start(command);
  return { ...job, ended: job.ended.finally(cell.close) };
}

export interface ConfinedShell extends Shell {
  /** Holds these ports of our loopback from now on, and passes them on to the same ones inside. */
  expose(ports: number[]): Promise<void>;
  /** Call after putting a project's files into its folders. */
  cutLinksOut(): void;
}

/** Services and all that follows them share one cell, and so a loopback that no other side has. */
export function openConfinedShell(folders: ConfinedFolders): ConfinedShell {
  const { adaptEnvironment, ...view } = prepareFolders(folders);
  const jobs: CellJob[] = [];
  const relays: Relay[] = [];
  let lasting: Cell | undefined;
  let closing: Promise<void> | undefined;

  function watch(job: CellJob, afterwards?: () => void): Job {
    jobs.push(job);
    let ending: Ending | undefined;
    const ended = job.ended.then(({ code, signal, error }) => {
      try {
        afterwards?.();
        ending = describeEnding(code, signal, error);
      } catch (cause) {
        ending = { isSuccess: false, description: `left files that cannot be read (${cause})` };
      }
      return ending;
    });
    const output = (): string => (closing ? '' : job.files.map(readLog).join(''));
    return { ended, ending: () => ending, output, kill: job.kill };
  }

  async function close(): Promise<void> {
    for (const relay of relays) relay.close();
    for (const job of jobs) job.kill();
    await lasting?.close();
    await Promise.all(jobs.map((job) => job.ended));
    for (const file of jobs.flatMap((job) => job.files)) closeSync(file);
  }

  const shell: ConfinedShell = {
    start(line, { cwd, env, purpose }) {
      const command = { command: line, cwd, env: adaptEnvironment(env) };
      const mayInstall = purpose === 'install';
      if (purpose === 'serve') lasting ??= openCell({ ...view, mayInstall, isLasting: true });
      if (lasting && !mayInstall) return watch(lasting.start(command));
      return watch(startAlone({ ...view, mayInstall }, command), shell.cutLinksOut);
    },
    dial: async (host, port) => lasting?.dial(host, port),
    async expose(ports) {
      for (const port of ports) {
        const dial = async () =>
          (await lasting?.dial('127.0.0.1', port)) ?? lasting?.dial('::1', port);
        relays.push(await openRelay(port, dial));
      }
    },
    cutLinksOut: () => cutLinksOut(view.writable),
    listeningPorts: () => lasting?.listeningPorts() ?? [],
    close() {
      closing ??= close();
      return closing;
    },
  };
  return shell;
}

/** For commands whose output alone is read. */
export async function runConfined(
  command: string,
  { cwd, env, timeoutMs, mayInstall }: RunOptions & { mayInstall: boolean },
  folders: ConfinedFolders,
): Promise<RunResult> {
  const { adaptEnvironment, ...view } = prepareFolders(folders);
  const job = startAlone(
    { ...view, mayInstall },
    { command, cwd, env: adaptEnvironment(env), hasOwnErrors: true },
  );
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    job.kill();
  }, timeoutMs);
  const { code, error } = await job.ended;
  clearTimeout(timer);
  const [stdout = '', stderr = ''] = job.files.map((file) => readEnd(file, MAX_OUTPUT_BYTES));
  for (const file of job.files) closeSync(file);
  return { exitCode: code ?? undefined, timedOut, stdout, stderr: error ?? stderr };
}
