import { type Command, Option } from 'commander';
import { withOutputOptions } from './shared.ts';

export function addGenerate(program: Command): void {
  const kind = new Option('--kind <kind>', 'what to make').choices(['poster', 'page']);
  const command = program
    .command('generate')
    .description('have the model write a poster or a page, until it passes the checks')
    .argument('<brief>', 'what to make, in words')
    .addOption(kind.default('poster'))
    .option('--vision', 'have the model look at the result once, and warn of what it sees');
  withOutputOptions(command).action(async (brief, options) => {
    const { runGenerate } = await import('../run/generate.ts');
    process.exitCode = await runGenerate(brief, options);
  });
}
