import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProjectRoot } from '../../change/repository.ts';
import { plainLine } from '../../output/plain.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { EXIT_CODE } from '../../report/verdict.ts';
import { type Edit, editFile, Kept } from './edits.ts';
import { findLaunch, type Launch, shellCommand } from './launch.ts';
import { serverEdits } from './mcp.ts';
import { importProtocol, loadProjectRules, placeProtocol, protocolOf } from './protocol.ts';
import { skillEdits } from './skills.ts';

/** Gives the problems, since one file that cannot be edited is no reason to leave the others. */
async function applyEdits(root: string, edits: [string, Edit][]): Promise<string[]> {
  const problems: string[] = [];
  for (const [path, edit] of edits) {
    try {
      const hasChanged = await editFile(root, path, edit);
      console.log(hasChanged ? `Wrote ${path}` : `Kept  ${path}, which is up to date`);
    } catch (error) {
      const reason = plainLine(messageOf(error));
      if (error instanceof Kept) console.log(`Kept  ${path}: ${reason}`);
      else problems.push(`${path} was left as it is: ${reason}.`);
    }
  }
  return problems;
}

function printNextSteps(root: string, launch: Launch): void {
  console.log('\nRestart your agent, and allow the MCP server "lookgate" when it asks.');
  if (existsSync(join(root, '.codex'))) {
    console.log(`For Codex, run: codex mcp add lookgate -- ${shellCommand(launch)} mcp`);
  }
  if (launch.from === 'machine') {
    console.log(
      `The MCP entry and AGENTS.md name ${launch.script}, which only this machine has. Before you share them, install Lookgate globally or in the project, remove the entry, and run this again.`,
    );
  }
}

export async function runInitAgents(): Promise<number> {
  const cwd = process.cwd();
  const root = await findProjectRoot(cwd);
  const launch = await findLaunch(root, cwd);
  const protocol = protocolOf(await loadProjectRules(root), launch);
  const problems = await applyEdits(root, [
    ...(await skillEdits()),
    ...serverEdits(root, launch),
    ['AGENTS.md', placeProtocol(protocol)],
    ['CLAUDE.md', importProtocol],
  ]);
  if (problems.length > 0) {
    const next = 'The rest is set up. Put that right and run init --agents again.';
    throw new UsageError('init-unwritable', [...problems, next].join('\n'));
  }
  printNextSteps(root, launch);
  return EXIT_CODE.pass;
}
