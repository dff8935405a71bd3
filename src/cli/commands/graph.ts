import type { Command } from 'commander';

export function addGraph(program: Command): void {
  program
    .command('graph')
    .description("print the gate's steps as a Mermaid flowchart")
    .action(async () => (await import('../run/graph.ts')).runGraph());
}
