import { createProgram } from '../../src/cli/program.ts';
import { capitalised, code, plain, table } from './markdown.js';

/** An option of this many commands is described once. */
const SHARED_FROM = 4;

const GUIDES = {
  check: '#the-change',
  fix: 'fix.md',
  review: 'review.md',
  scan: 'checks.md',
  verify: 'contracts.md#running',
  compare: 'design.md',
  inspect: 'notes.md',
  measure: 'measure.md',
  poster: 'posters.md#drawing',
  generate: 'posters.md#generating',
  record: 'backends.md#recording',
  merge: 'trust.md#joining-reports',
  publish: 'github.md#from-another-ci',
  rules: 'review.md',
  graph: 'steps.md#the-graph',
  learn: 'learn.md',
  serve: 'github-app.md',
  worker: 'github-app.md#many-machines',
  mcp: 'agents.md',
  init: 'action.md#set-up',
};

function visibleCommands(parent) {
  const visible = parent.createHelp().visibleCommands(parent);
  return parent.commands
    .filter((command) => visible.includes(command))
    .flatMap((command) => [command, ...visibleCommands(command)]);
}

const nameOf = (command) =>
  `${command.parent ? `${nameOf(command.parent)} ` : ''}${command.name()}`;

function argumentOf(argument) {
  const name = `${argument.name()}${argument.variadic ? '...' : ''}`;
  return argument.required ? `<${name}>` : `[${name}]`;
}

function rowOf(term, { description, argChoices, defaultValue }) {
  const choices = argChoices ? `: ${argChoices.map(code).join(', ')}` : '';
  const fallback = defaultValue === undefined ? '' : ` (default: ${code(defaultValue)})`;
  return [code(term), `${plain(capitalised(description))}${choices}${fallback}`];
}

const optionRow = (option) => rowOf(option.flags, option);
const optionsOf = (command) => command.options.filter(({ hidden }) => !hidden);
const keyOf = (option) => optionRow(option).join();

function findSharedOptions(commands) {
  const options = commands.flatMap(optionsOf);
  const usesOf = (option) => options.filter((other) => keyOf(other) === keyOf(option)).length;
  const shared = options.filter((option) => usesOf(option) >= SHARED_FROM);
  return new Map(shared.map((option) => [keyOf(option), option]));
}

function describeCommand(command, shared) {
  const name = nameOf(command);
  const isNested = Boolean(command.parent.parent);
  const guide = isNested ? undefined : GUIDES[command.name()];
  const usage = [name, ...command.registeredArguments.map(argumentOf)].join(' ');
  const options = optionsOf(command);
  const common = options.filter((option) => shared.has(keyOf(option)));
  const rows = [
    ...command.registeredArguments
      .filter(({ description }) => description)
      .map((argument) => rowOf(argumentOf(argument), argument)),
    ...options.filter((option) => !common.includes(option)).map(optionRow),
  ];
  const summary = [
    `${code(usage)}: ${plain(command.description())}.`,
    common.length > 0 && `It takes ${common.map(({ long }) => code(long)).join(', ')}.`,
    guide && `[More](${guide}).`,
  ];
  return [
    `${isNested ? '####' : '###'} ${name}`,
    summary.filter(Boolean).join(' '),
    ...(rows.length > 0 ? [table(['Argument', 'Meaning'], rows)] : []),
  ].join('\n\n');
}

export function commandReference() {
  const commands = visibleCommands(createProgram());
  const shared = findSharedOptions(commands);
  return [
    table(['Shared option', 'Meaning'], [...shared.values()].map(optionRow)),
    ...commands.map((command) => describeCommand(command, shared)),
  ].join('\n\n');
}
