import { type Command, Option } from 'commander';
import { withOutputOptions } from './shared.ts';

export function addPoster(program: Command): void {
  const imageFormat = new Option('--image-format <format>', 'of the pictures')
    .choices(['png', 'webp', 'jpeg'])
    .default('png');
  const command = program
    .command('poster')
    .description('draw posters from their specs, and check them')
    .argument('<spec...>', 'JSON or YAML specs, or HTML or SVG files')
    .option('--preview', 'draw small pictures quickly, with the same layout')
    .addOption(imageFormat);
  withOutputOptions(command).action(async (specs, options) => {
    const { runPoster } = await import('../run/poster.ts');
    process.exitCode = await runPoster(specs, options);
  });
}
