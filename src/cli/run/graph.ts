import { findProjectRoot } from '../../change/repository.ts';
import { loadConfig } from '../../config/load.ts';
import { toMermaid } from '../../gate/steps/mermaid.ts';
import { unreadableBy } from '../../gate/steps/parts.ts';
import { plainLine } from '../../output/plain.ts';

export async function runGraph(): Promise<void> {
  const { steps } = await loadConfig(await findProjectRoot(process.cwd()));
  console.log(toMermaid(steps));
  for (const step of steps) {
    const others = unreadableBy(step, steps).join(', ');
    if (!others) continue;
    const result = step.run || step.prompt ? 'the check is incomplete' : 'the step is held';
    const warning = `On GitHub, the condition of ${step.id} cannot read ${others}. Where that decides it, ${result}.`;
    console.error(`warning: ${plainLine(warning)}`);
  }
}
