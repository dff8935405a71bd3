// The commands that set a project up, or show how it is set up.

import { type Command, Option } from 'commander';
import { parseText } from '../options.ts';

const DEMO_OUT = '.lookgate/demo';

export function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the review rules, or run their examples')
    .option('--for <path...>', 'only the rules that apply to these files')
    .option('--test', "run each rule's examples, and exit with 1 when one fails")
    .action(async (options) => {
      const { runRules } = await import('../run/rules.ts');
      process.exitCode = await runRules(options);
    });
}

export function addInit(program: Command): void {
  const agents = new Option('--agents', 'install the skills, the MCP entry and a protocol instead');
  program
    .command('init')
    .description('set this repository up for GitHub Actions, or for coding agents')
    .addOption(agents.conflicts('action'))
    .option('--action <owner/repo@sha>', "the Action's address (default: copy the Action here)")
    .action(async (options) => {
      const { runInit } = await import('../init/init.ts');
      process.exitCode = await runInit(options);
    });
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('test the browser, fonts, git, config and model')
    .option('--install', 'install a browser if there is none')
    .action(async (options) => {
      const { runDoctor } = await import('../doctor/doctor.ts');
      process.exitCode = await runDoctor(options);
    });
}

export function addDemo(program: Command): void {
  program
    .command('demo')
    .description('watch the gate catch a bad change to an example shop')
    .option('--out <dir>', 'where to write the report', parseText, DEMO_OUT)
    .action(async (options) => {
      const { runDemo } = await import('../demo/demo.ts');
      process.exitCode = await runDemo(options);
    });
}

export function addGraph(program: Command): void {
  program
    .command('graph')
    .description("print the gate's steps as a Mermaid flowchart")
    .action(async () => (await import('../run/graph.ts')).runGraph());
}
