import { type Command, Option } from 'commander';
import { DEFAULT_OUT } from '../../config/places.ts';
import { parseRepeated, parseText } from '../options.ts';
import { textOrJsonOption } from './shared.ts';

export function addLearn(program: Command): void {
  const except = new Option('--except <id>', 'make an exception for a finding, or to a rule')
    .argParser(parseText)
    .conflicts(['finding', 'bad', 'good', 'id']);
  program
    .command('learn')
    .description('turn a remark or a finding into a rule or an exception, on a new branch')
    .argument(
      '[text...]',
      'the lesson, or the reason. With none, lists what keeps being suppressed',
    )
    .option('--bad <code>', 'code that the rule must flag; may be repeated', parseRepeated)
    .option('--good <code>', 'code that it must leave alone; may be repeated', parseRepeated)
    .option('--finding <id>', 'learn from a finding of the last report', parseText)
    .addOption(except)
    .option('--paths <glob>', 'the files that it is for; may be repeated', parseRepeated)
    .option('--id <id>', "the new rule's id", parseText)
    .option('--branch <name>', 'the new branch', parseText)
    .option('--report <dir>', `the folder of the last report (default: ${DEFAULT_OUT})`, parseText)
    .addOption(textOrJsonOption())
    .action(async (words, options) => {
      const { runLearn } = await import('../run/learn.ts');
      await runLearn(words.join(' ').trim(), options);
    });
}
