import { name } from '../text/finding.ts';
import { approve, dismiss } from './accept.ts';
import { fix } from './fix.ts';
import { learn } from './learn.ts';
import { type Order, type Result, refuse } from './order.ts';
import { override } from './override.ts';
import { review } from './review.ts';

const HELP = `| Command | What it does |
|---|---|
| \`/lookgate review\` | Checks this commit again |
| \`/lookgate fix [ID...]\` | Opens a pull request with fixes that it has proved. With no id, for every finding |
| \`/lookgate dismiss ID... REASON\` | Accepts findings, where they show now. A rule's name stands for all its findings |
| \`/lookgate approve\` | Accepts the visual changes and the changes of policy, until they change again |
| \`/lookgate override REASON\` | Passes this commit whatever the verdict. For maintainers and admins |
| \`/lookgate learn [ID] [TEXT]\` | Proposes a rule from a remark, or an exception for a dismissed finding |
| \`/lookgate help\` | Shows this |

Commands need write access, and a line of their own. In a finding's thread, leave out the id.`;

const COMMANDS = new Map<string, (order: Order) => Result | Promise<Result>>([
  ['review', review],
  ['fix', fix],
  ['dismiss', dismiss],
  ['approve', approve],
  ['override', override],
  ['learn', learn],
  ['help', () => ({ text: HELP })],
]);

export async function carryOut(command: string, order: Order): Promise<Result> {
  const run = COMMANDS.get(command);
  return run ? run(order) : refuse(`There is no command ${name(command)}.\n\n${HELP}`);
}
