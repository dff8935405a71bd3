import type { Command } from 'commander';
import { parseUrl } from './options.ts';

export function addMcp(program: Command): void {
  program
    .command('mcp')
    .description('serve the gate to a coding agent, over standard input and output')
    .option('--cdp <url>', 'look at pages in your own browser, by its debugging address', parseUrl)
    .action(async (options) => {
      const { serveMcp } = await import('../mcp/server.ts');
      await serveMcp(options);
      // A call that is still at work has nobody to answer. The exit handlers stop what it started.
      process.exit();
    });
}
