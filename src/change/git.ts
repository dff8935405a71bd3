import { devNull } from 'node:os';
import { execa } from 'execa';
import { UsageError } from '../report/errors.ts';
import { NO_FIGMA_TOKEN } from '../sandbox/environment.ts';

export interface GitOptions {
  cwd: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
  /** Settings for this call alone, as `key=value`. */
  config?: string[];
  timeoutMs?: number;
  /** Git is stopped, and fails, once it has printed more. */
  maxBytes?: number;
  signal?: AbortSignal;
}

export interface GitResult {
  ok: boolean;
  stdout: Buffer;
  stderr: string;
}

/** Keeps git from running the user's hooks and from writing caches into their repository. */
const QUIET_CONFIG = [
  `core.hooksPath=${devNull}`,
  'core.fsmonitor=false',
  'core.splitIndex=false',
  'core.untrackedCache=false',
  'gc.auto=0',
  'maintenance.auto=false',
];

const QUIET_ENV = {
  // Git sets these for a hook, and Lookgate may be run from one.
  GIT_DIR: undefined,
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  // This one overrides --unified.
  GIT_DIFF_OPTS: undefined,
  GIT_OPTIONAL_LOCKS: '0',
  LC_ALL: 'C',
  // Git, its credential manager and ssh each have their own way to prompt.
  GIT_TERMINAL_PROMPT: '0',
  GCM_INTERACTIVE: 'never',
  SSH_ASKPASS: 'false',
  SSH_ASKPASS_REQUIRE: 'force',
};

/** Runs git and leaves a failure to the caller. */
export async function tryGit(args: string[], options: GitOptions): Promise<GitResult> {
  const settings = [...QUIET_CONFIG, ...(options.config ?? [])].flatMap((entry) => ['-c', entry]);
  const child = execa('git', [...settings, ...args], {
    cwd: options.cwd,
    env: { ...QUIET_ENV, ...NO_FIGMA_TOKEN, ...options.env },
    input: options.input ?? '',
    timeout: options.timeoutMs,
    cancelSignal: options.signal,
    encoding: 'buffer',
    stripFinalNewline: false,
    maxBuffer: options.maxBytes ?? Number.POSITIVE_INFINITY,
    reject: false,
  });
  // A helper that waits for a silent remote outlives a killed git, and holds its pipes open.
  child.once('exit', (_code, signal) => {
    if (signal) for (const pipe of [child.stdout, child.stderr]) pipe?.destroy();
  });
  const result = await child;
  if (result.code === 'ENOENT') {
    throw new UsageError('git-missing', 'Git was not found. Install it and put it on the PATH.');
  }
  const stderr = Buffer.from(result.stderr ?? []).toString();
  return {
    ok: !result.failed,
    stdout: Buffer.from(result.stdout ?? []),
    stderr: result.timedOut ? 'it took too long' : stderr.trim(),
  };
}

export async function gitBytes(args: string[], options: GitOptions): Promise<Buffer> {
  const result = await tryGit(args, options);
  if (!result.ok) throw new Error(`git ${args[0]} failed: ${result.stderr}`);
  return result.stdout;
}

/** What git printed, without the last line break. */
export async function git(args: string[], options: GitOptions): Promise<string> {
  return textOf(await gitBytes(args, options));
}

export function textOf(stdout: Buffer): string {
  return stdout.toString().replace(/\n$/, '');
}

/** Splits a list that git printed, one record a line or with `-z`. */
export function records(text: string, separator: '\n' | '\0' = '\n'): string[] {
  return text.split(separator).filter((record) => record !== '');
}
