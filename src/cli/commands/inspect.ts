import type { Command } from 'commander';
import { DEFAULT_OUT } from '../../config/places.ts';
import { CDP_HELP, parsePixels, parseRepeated, parseText } from '../options.ts';
import { textOrJsonOption } from './shared.ts';

const HELP = `
Examples:
  lookgate inspect http://localhost:3000/cart --width 375
  lookgate inspect /pricing --action '{type: click, text: Compare}' --selector .popover

Exit codes:
  0  inspected
  1  an action failed, or a selector gave no element
  2  wrong usage, or the page did not load`;

const collectNames = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((name) => parseText(name.trim())),
];

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description("list a page's elements with stable selectors, its console, and a picture")
    .argument('<target>', "an address, an HTML file, or a route of the project's site")
    .option(
      '--selector <selector>',
      'list its matches, not the outline (repeatable)',
      parseRepeated,
    )
    .option('--styles <properties>', 'the computed styles to tell, with commas', collectNames)
    .option('--steps <names>', 'first run these steps from .lookgate/notes', collectNames)
    .option(
      '--action <json>',
      "then do a contract's action, or a list of them (repeatable)",
      parseRepeated,
    )
    .option('--width <px>', "the viewport's width (default: 1280)", parsePixels)
    .option('--height <px>', "the viewport's height", parsePixels)
    .option('--root <dir>', 'the web root for files and routes', parseText)
    .option('--app <name>', "which of the config's apps has the route", parseText)
    .option('--cdp <url>', CDP_HELP, parseText)
    .addOption(textOrJsonOption())
    .option('--out <dir>', `where to write the picture (default: ${DEFAULT_OUT})`, parseText)
    .addHelpText('after', HELP)
    .action(async (target, options) => {
      const { runInspect } = await import('../run/inspect.ts');
      process.exitCode = await runInspect(target, options);
    });
}
