import { Command, Option } from 'commander';
import { VERSION } from '../report/version.ts';
import { addAction } from './commands/action.ts';
import { addGenerate } from './commands/generate.ts';
import { addGraph } from './commands/graph.ts';
import { addInspect } from './commands/inspect.ts';
import { addLearn } from './commands/learn.ts';
import { addMcp } from './commands/mcp.ts';
import { addMeasure } from './commands/measure.ts';
import { addPoster } from './commands/poster.ts';
import { addServe } from './commands/serve.ts';
import {
  CDP_HELP,
  DEFAULT_OUT,
  FORMATS,
  parsePixels,
  parsePull,
  parseSteps,
  parseText,
  parseUrl,
  parseWidths,
  STEPS,
} from './options.ts';

const DEMO_OUT = '.lookgate/demo';

const POLICY_HELP = 'take config and rules from this branch, and hold what loosens them';

const EXIT_CODES_HELP = `
Exit codes:
  0  passed
  1  a new problem blocks the change
  2  wrong usage or config
  3  incomplete: something could not be checked`;

function withOutputOptions(command: Command): Command {
  const format = new Option('--format <format>', 'what to print').choices(FORMATS).default('text');
  return command
    .addOption(format)
    .option('--out <dir>', `where to write the report (default: ${DEFAULT_OUT})`, parseText)
    .addHelpText('after', EXIT_CODES_HELP);
}

// Each action imports its own code, so that no command pays for loading another's libraries.

function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('review a change, and look at its pages before and after')
    .option('--base <ref>', 'what the change merges into (default: the default branch)', parseText)
    .option('--head <ref>', 'the commit to check (default: the working tree)', parseText)
    .option('--policy <ref>', POLICY_HELP, parseText)
    .option('--only <steps>', `run only some of: ${STEPS.join(',')}`, parseSteps)
    .option('--all-pages', 'check the pages that the change cannot have touched too')
    .option('--cdp <url>', CDP_HELP, parseText)
    .option('--suggest', 'also prove the fixes of a few lines, and add them to their findings');
  withOutputOptions(command).action(async (options) => {
    const { runCheck } = await import('./run/check.ts');
    process.exitCode = await runCheck(options);
  });
}

function addFix(program: Command): void {
  const command = program
    .command('fix')
    .description('run the gate, and commit the fixes that it can prove on a new branch')
    .argument('[id...]', 'findings, by id or the start of one (default: every new finding)')
    .option('--base <ref>', 'what the change merges into (default: the default branch)', parseText)
    .option('--head <ref>', 'the commit to fix (default: the working tree)', parseText)
    .option('--policy <ref>', POLICY_HELP, parseText)
    .option('--branch <name>', 'the new branch (default: lookgate-fix-<commit>)', parseText);
  withOutputOptions(command).action(async (ids, options) => {
    const { runFix } = await import('./run/fix.ts');
    process.exitCode = await runFix(ids, options);
  });
}

function addReview(program: Command): void {
  const tasks = new Option(
    '--tasks <dir>',
    'write a prompt for each chunk, for an agent or a person',
  )
    .argParser(parseText)
    .conflicts('results');
  const command = program
    .command('review')
    .description('review a diff with the rules and a model, an agent or a person')
    .option('--base <ref>', 'what the change merges into (default: the default branch)', parseText)
    .option('--head <ref>', 'the commit to review (default: the working tree)', parseText)
    .option('--policy <ref>', POLICY_HELP, parseText)
    .addOption(tasks)
    .option('--results <dir>', "take the answers to those prompts as the model's", parseText);
  withOutputOptions(command).action(async (options) => {
    const { runReview } = await import('./run/review.ts');
    process.exitCode = await runReview(options);
  });
}

function addScan(program: Command): void {
  const command = program
    .command('scan')
    .description('look for defects on pages, with no base to compare')
    .argument('<target...>', 'addresses, HTML files or folders')
    .option('--root <dir>', 'the web root for files', parseText)
    .option('--widths <px>', 'a width, such as 640, or a range, such as 320-1400', parseWidths)
    .option('--height <px>', 'the height of the viewport', parsePixels)
    .option('--cdp <url>', CDP_HELP, parseText);
  withOutputOptions(command).action(async (targets, options) => {
    const { runScan } = await import('./run/scan.ts');
    process.exitCode = await runScan(targets, options);
  });
}

function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('run contracts on a page, or look for mistakes in them')
    .argument('[contract...]', 'JSON or YAML files, or folders (default: .lookgate/contracts)')
    .option('--url <target>', 'an address, an HTML file or a folder', parseText)
    .option('--root <dir>', 'the web root for files', parseText)
    .option('--lint', 'only look for mistakes in the contracts, with no browser')
    .option('--cdp <url>', CDP_HELP, parseText);
  withOutputOptions(command).action(async (contracts, options) => {
    const { runVerify } = await import('./run/verify.ts');
    process.exitCode = await runVerify(contracts, options);
  });
}

function addCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('measure a page against its design')
    .argument('<design>', "an HTML file, an address, a Figma link, Figma's JSON or an image")
    .argument('<page>', 'an HTML file or an address')
    .option(
      '--selector <css>',
      'the part of the page, and of an HTML design that has it',
      parseText,
    )
    .option('--design-selector <css|layer>', 'the part of the design', parseText)
    .option('--width <px>', "the viewport's width (default: the design's, or 1280)", parsePixels)
    .option('--root <dir>', 'the web root for files', parseText)
    .option('--save <file>', 'keep the JSON of a Figma link in this file', parseText)
    .option('--cdp <url>', CDP_HELP, parseText);
  withOutputOptions(command).action(async (design, page, options) => {
    const { runCompare } = await import('./run/compare.ts');
    process.exitCode = await runCompare(design, page, options);
  });
}

function addRecord(program: Command): void {
  program
    .command('record')
    .description("save a running app's calls for data as mocks")
    .argument('<url>', 'the address of the app', parseUrl)
    .option('--out <file>', 'the HAR file (default: .lookgate/mocks/recorded.har)', parseText)
    .option('--pages <route...>', "routes to visit (default: the config's pages, else the address)")
    .option('--app <name>', "which of the config's apps it is", parseText)
    .option('--force', 'replace the file if it exists')
    .action(async (url, options) => {
      const { runRecord } = await import('./run/record.ts');
      await runRecord(url, options);
    });
}

function addMerge(program: Command): void {
  const command = program
    .command('merge')
    .description('join the reports of runs on one change')
    .argument('<folder...>', 'report folders');
  withOutputOptions(command).action(async (folders, options) => {
    const { runMerge } = await import('./run/merge.ts');
    process.exitCode = await runMerge(folders, options);
  });
}

function addPublish(program: Command): void {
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
      const { runPublish } = await import('./run/publish.ts');
      process.exitCode = await runPublish(folder, options);
    });
}

function addRules(program: Command): void {
  program
    .command('rules')
    .description('list the review rules, or run their examples')
    .option('--for <path...>', 'only the rules that apply to these files')
    .option('--test', "run each rule's examples, and exit with 1 when one fails")
    .action(async (options) => {
      const { runRules } = await import('./run/rules.ts');
      process.exitCode = await runRules(options);
    });
}

function addInit(program: Command): void {
  const agents = new Option('--agents', 'install the skills, the MCP entry and a protocol instead');
  program
    .command('init')
    .description('set this repository up for GitHub Actions, or for coding agents')
    .addOption(agents.conflicts('action'))
    .option('--action <owner/repo@sha>', "the Action's address (default: copy the Action here)")
    .action(async (options) => {
      const { runInit } = await import('./init/init.ts');
      process.exitCode = await runInit(options);
    });
}

function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('test the browser, fonts, git, config and model')
    .option('--install', 'install a browser if there is none')
    .action(async (options) => {
      const { runDoctor } = await import('./doctor/doctor.ts');
      process.exitCode = await runDoctor(options);
    });
}

function addDemo(program: Command): void {
  program
    .command('demo')
    .description('watch the gate catch a bad change to an example shop')
    .option('--out <dir>', 'where to write the report', parseText, DEMO_OUT)
    .action(async (options) => {
      const { runDemo } = await import('./demo/demo.ts');
      process.exitCode = await runDemo(options);
    });
}

export function createProgram(): Command {
  const program = new Command('lookgate')
    .description('A merge gate that reads a pull request and looks at it.')
    .version(VERSION)
    .exitOverride();
  addCheck(program);
  addFix(program);
  addReview(program);
  addScan(program);
  addVerify(program);
  addCompare(program);
  addInspect(program);
  addMeasure(program);
  withOutputOptions(addPoster(program));
  withOutputOptions(addGenerate(program));
  addRecord(program);
  addMerge(program);
  addPublish(program);
  addRules(program);
  addGraph(program);
  addLearn(program);
  addServe(program);
  addMcp(program);
  addInit(program);
  addDoctor(program);
  addDemo(program);
  addAction(program);
  return program;
}
