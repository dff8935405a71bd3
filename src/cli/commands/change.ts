// The commands that work on a change.

import { type Command, Option } from 'commander';
import { CDP_HELP, parseShard, parseSteps, parseText, STEPS } from '../options.ts';
import { withChangeOptions, withOutputOptions } from './shared.ts';

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('review a change, and look at its pages before and after');
  const shard = new Option('--shard <i/n>', 'check one share of the pages, for merge to join')
    .argParser(parseShard)
    .conflicts('suggest');
  withChangeOptions(command, 'check')
    .option('--only <steps>', `run only some of: ${STEPS.join(',')}`, parseSteps)
    .option('--all-pages', 'check the pages that the change cannot have touched too')
    .addOption(shard)
    .option('--cdp <url>', CDP_HELP, parseText)
    .option('--suggest', 'also prove the fixes of a few lines, and add them to their findings');
  withOutputOptions(command).action(async (options) => {
    const { runCheck } = await import('../run/check.ts');
    process.exitCode = await runCheck(options);
  });
}

export function addFix(program: Command): void {
  const command = program
    .command('fix')
    .description('run the gate, and commit the fixes that it can prove on a new branch')
    .argument('[id...]', 'findings, by id or the start of one (default: every new finding)');
  withChangeOptions(command, 'fix').option(
    '--branch <name>',
    'the new branch (default: lookgate-fix-<commit>)',
    parseText,
  );
  withOutputOptions(command).action(async (ids, options) => {
    const { runFix } = await import('../run/fix.ts');
    process.exitCode = await runFix(ids, options);
  });
}

export function addReview(program: Command): void {
  const tasks = new Option(
    '--tasks <dir>',
    'write a prompt for each chunk, for an agent or a person',
  )
    .argParser(parseText)
    .conflicts('results');
  const command = program
    .command('review')
    .description('review a diff with the rules and a model, an agent or a person');
  withChangeOptions(command, 'review')
    .addOption(tasks)
    .option('--results <dir>', "take the answers to those prompts as the model's", parseText);
  withOutputOptions(command).action(async (options) => {
    const { runReview } = await import('../run/review.ts');
    process.exitCode = await runReview(options);
  });
}
