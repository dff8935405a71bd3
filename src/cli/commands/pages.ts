// The commands that visit pages, with no change.

import type { Command } from 'commander';
import { CDP_HELP, parsePixels, parseText, parseUrl, parseWidths } from '../options.ts';
import { withOutputOptions } from './shared.ts';

export function addScan(program: Command): void {
  const command = program
    .command('scan')
    .description('look for defects on pages, with no base to compare')
    .argument('<target...>', 'addresses, HTML files or folders')
    .option('--root <dir>', 'the web root for files', parseText)
    .option('--widths <px>', 'a width, such as 640, or a range, such as 320-1400', parseWidths)
    .option('--height <px>', 'the height of the viewport', parsePixels)
    .option('--cdp <url>', CDP_HELP, parseText);
  withOutputOptions(command).action(async (targets, options) => {
    const { runScan } = await import('../run/scan.ts');
    process.exitCode = await runScan(targets, options);
  });
}

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('run contracts on a page, or look for mistakes in them')
    .argument('[contract...]', 'JSON or YAML files, or folders (default: .lookgate/contracts)')
    .option('--url <target>', 'an address, an HTML file or a folder', parseText)
    .option('--root <dir>', 'the web root for files', parseText)
    .option('--lint', 'only look for mistakes in the contracts, with no browser')
    .option('--cdp <url>', CDP_HELP, parseText);
  withOutputOptions(command).action(async (contracts, options) => {
    const { runVerify } = await import('../run/verify.ts');
    process.exitCode = await runVerify(contracts, options);
  });
}

export function addCompare(program: Command): void {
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
    const { runCompare } = await import('../run/compare.ts');
    process.exitCode = await runCompare(design, page, options);
  });
}

export function addRecord(program: Command): void {
  program
    .command('record')
    .description("save a running app's calls for data as mocks")
    .argument('<url>', 'the address of the app', parseUrl)
    .option('--out <file>', 'the HAR file (default: .lookgate/mocks/recorded.har)', parseText)
    .option('--pages <route...>', "routes to visit (default: the config's pages, else the address)")
    .option('--app <name>', "which of the config's apps it is", parseText)
    .option('--force', 'replace the file if it exists')
    .action(async (url, options) => {
      const { runRecord } = await import('../run/record.ts');
      await runRecord(url, options);
    });
}
