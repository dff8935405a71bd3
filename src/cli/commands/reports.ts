// The commands that take finished reports.

import type { Command } from 'commander';
import { parsePull, parseText, parseUrl } from '../options.ts';
import { withOutputOptions } from './shared.ts';

export function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .description('join the reports of runs on one change')
    .argument('<folder...>', 'report folders');
  withOutputOptions(command).action(async (folders, options) => {
    const { runMerge } = await import('../run/merge.ts');
    process.exitCode = await runMerge(folders, options);
  });
}

export function addPublish(program: Command): void {
  program
    .command('publish')
    .description('post a report to its pull request')
    .argument('<folder>', 'the folder of the report')
    .option('--repo <owner/name>', 'the repository (default: GITHUB_REPOSITORY)', parseText)
    .option(
      '--pull <number>',
      "the pull request (default: the one with the report's head)",
      parsePull,
    )
    .option('--report-url <url>', 'where readers find the full report', parseUrl)
    .action(async (folder, options) => {
      const { runPublish } = await import('../run/publish.ts');
      process.exitCode = await runPublish(folder, options);
    });
}
