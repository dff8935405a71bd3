// Options that several commands share.

import { type Command, Option } from 'commander';
import { DEFAULT_OUT } from '../../config/places.ts';
import { FORMATS, parseText } from '../options.ts';

const POLICY_HELP = 'take config and rules from this branch, and hold what loosens them';

const EXIT_CODES_HELP = `
Exit codes:
  0  passed
  1  a new problem blocks the change
  2  wrong usage or config
  3  incomplete: something could not be checked`;

export function withOutputOptions(command: Command): Command {
  const format = new Option('--format <format>', 'what to print').choices(FORMATS).default('text');
  return command
    .addOption(format)
    .option('--out <dir>', `where to write the report (default: ${DEFAULT_OUT})`, parseText)
    .addHelpText('after', EXIT_CODES_HELP);
}

/** `verb` says what the command does to the head. */
export function withChangeOptions(command: Command, verb: string): Command {
  return command
    .option('--base <ref>', 'what the change merges into (default: the default branch)', parseText)
    .option('--head <ref>', `the commit to ${verb} (default: the working tree)`, parseText)
    .option('--policy <ref>', POLICY_HELP, parseText);
}

/** For a command that prints something other than a Report. */
export function textOrJsonOption(): Option {
  return new Option('--format <format>', 'what to print').choices(['text', 'json']).default('text');
}
