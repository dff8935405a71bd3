import { join } from 'node:path';
import { bareWall, withRoom } from '../../../src/app/sandbox/room.ts';
import { runSandboxed } from '../../../src/app/sandbox/run.ts';
import { supervise } from '../../../src/app/sandbox/supervise.ts';
import type { Commits, SandboxOptions, SandboxResult } from '../../../src/app/sandbox/task.ts';
import { readSettings, type SandboxSettings, type Settings } from '../../../src/app/settings.ts';
import { createFolder, createRepo, type Files } from '../../support/repo.ts';

export const MEGABYTE = 1024 * 1024;
const NEVER = new AbortController().signal;

/** No test may reach a real registry, so the default is a name that cannot exist. */
export function settingsWith(sandbox: Partial<SandboxSettings> = {}): Settings {
  const settings = readSettings({ LOOKGATE_DATA_DIR: createFolder() });
  const registry = 'https://registry.invalid';
  return { ...settings, sandbox: { ...settings.sandbox, registry, ...sandbox } };
}

/** Runs a script inside the outer wall alone. When it fails, its last errors are the reason. */
export function runScript(
  script: string,
  settings: Settings,
  signal: AbortSignal = NEVER,
): Promise<SandboxResult> {
  return withRoom(settings, async (room) => {
    const command = ['sh', '-c', `echo started; read go; ${script}`];
    const watched = { limits: settings.sandbox, folder: room, out: join(room, 'tmp', 'home') };
    return supervise(await bareWall(settings, room), command, watched, signal);
  });
}

/** What the script prints there, on one line. */
export async function printedBy(script: string, settings: Settings): Promise<string> {
  const result = await runScript(`echo "=" $( ${script} ) >&2; exit 1`, settings);
  if (result.state !== 'crashed') throw new Error(JSON.stringify(result));
  return result.reason.replace(/^= ?/, '');
}

export function createChange(before: Record<string, string>, after: Files, settings: Settings) {
  const repo = createRepo(before);
  const base = repo.git('rev-parse', 'HEAD');
  repo.write(after);
  const commits: Commits = { base, policy: base, head: repo.commit() };
  const options: SandboxOptions = {
    settings,
    repository: repo.dir,
    out: join(createFolder(), 'out'),
    cacheScope: 'shop#1',
    signal: NEVER,
  };
  const gate = (more: Partial<SandboxOptions> = {}): Promise<SandboxResult> =>
    runSandboxed({ kind: 'gate', commits }, { ...options, ...more });
  return { repo, commits, options, gate };
}
