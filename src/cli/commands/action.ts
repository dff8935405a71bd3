import type { Command } from 'commander';

/** Hidden, since only action.yml calls it. */
export function addAction(program: Command): void {
  program
    .command('action', { hidden: true })
    .argument('<step>')
    .action(async (step) => {
      const { runActionStep } = await import('../../github/action/steps.ts');
      await runActionStep(step);
    });
}
