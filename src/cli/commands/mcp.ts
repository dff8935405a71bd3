import type { Command } from 'commander';
import { CDP_HELP, parseUrl } from '../options.ts';

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve the gate to a coding agent, over standard input and output')
    .option('--cdp <url>', CDP_HELP, parseUrl)
    .action(async (options) => {
      const { serveMcp } = await import('../../mcp/server.ts');
      await serveMcp(options);
      // A call that is still at work has nobody to answer. The exit handlers stop what it started.
      process.exit();
    });
}
