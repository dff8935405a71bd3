import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

// bench/app.js uses this file too, so it imports no test runner.

export const WEBHOOK_PATH = '/api/github/webhooks';
const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const SETTING = /^(LOOKGATE_(?!CACHE_DIR)|GITHUB_|OPENAI_|REDIS_URL|APP_ID|PRIVATE_KEY|WEBHOOK_)/;

/** The settings that point the App at a fake GitHub, and nowhere else. */
export function appEnvironment(hub, dataDir: string) {
  const app = hub.app();
  return {
    ...(app && {
      APP_ID: String(app.id),
      PRIVATE_KEY: app.privateKey,
      WEBHOOK_SECRET: app.webhookSecret,
    }),
    HOST: '127.0.0.1',
    GITHUB_API_URL: hub.url,
    GITHUB_SERVER_URL: hub.url,
    LOOKGATE_REGISTRY: `${hub.url}/acme/registry`,
    LOOKGATE_DATA_DIR: dataDir,
    LOOKGATE_PAUSE_MS: '0',
    LOOKGATE_CONCURRENCY: '1',
  };
}

/** A real `lookgate serve` or `lookgate worker`, which keeps its port over restarts. */
export class AppProcess {
  /** All that it has printed, in every life. */
  log = '';
  child?: ChildProcess;

  constructor(
    readonly command: 'serve' | 'worker',
    readonly port: number,
    readonly env: Record<string, string | undefined>,
  ) {}

  get url(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  get isRunning(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** Resolves once it answers. */
  async start(): Promise<void> {
    const inherited = Object.entries(process.env).filter(([name]) => !SETTING.test(name));
    const port = this.command === 'serve' ? 'PORT' : 'LOOKGATE_WORKER_PORT';
    const env = { ...Object.fromEntries(inherited), [port]: String(this.port), ...this.env };
    this.child = spawn(process.execPath, [MAIN, this.command], { env, stdio: 'pipe' });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream.on('data', (text) => {
        this.log += text;
      });
    while (!(await fetch(`${this.url}/ping`).catch(() => undefined))?.ok) {
      if (!this.isRunning) throw new Error(`lookgate ${this.command} ended:\n${this.log}`);
      await sleep(50);
    }
  }

  /** Resolves to the exit code once it has ended. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null | undefined> {
    if (this.isRunning) {
      this.child.kill(signal);
      await once(this.child, 'exit');
    }
    return this.child?.exitCode;
  }

  kill(): Promise<unknown> {
    return this.stop('SIGKILL');
  }

  /** Jobs that wait or run, by its metrics. */
  async depth(): Promise<number> {
    const metrics = await (await fetch(`${this.url}/metrics`)).text();
    const rows = [...metrics.matchAll(/^lookgate_queue\w*\{.*\} (\d+)$/gm)];
    if (rows.length === 0) throw new Error(`The metrics give no queue depth:\n${metrics}`);
    return rows.reduce((sum, [, count]) => sum + Number(count), 0);
  }
}
