import type { Command } from 'commander';

const SETTINGS_HELP = `
Settings come from the environment. docs/github-app.md has them all.
  APP_ID, PRIVATE_KEY, WEBHOOK_SECRET  the App (with none, serve helps to register one)
  LOOKGATE_PUBLIC_URL                  where GitHub and reviewers reach the server
  HOST, PORT                           where it listens (default: 127.0.0.1, 3000)
  LOOKGATE_DATA_DIR                    queue and reports (default: ~/.local/share/lookgate)
  REDIS_URL                            a queue that workers share`;

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('host the GitHub App')
    .addHelpText('after', SETTINGS_HELP)
    .action(async () => {
      const { runService } = await import('../run/serve.ts');
      await runService(async () => (await import('../../app/serve.ts')).serve);
    });
  program
    .command('worker')
    .description("run the GitHub App's jobs from a queue in Redis")
    .addHelpText('after', SETTINGS_HELP)
    .action(async () => {
      const { runService } = await import('../run/serve.ts');
      await runService(async () => (await import('../../app/worker.ts')).work);
    });
}
