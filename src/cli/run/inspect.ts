import { FileMistake, parseUnchecked } from '../../config/yaml.ts';
import { formatInspection } from '../../gate/inspect/text.ts';
import { type InspectOptions, inspect } from '../../gate/inspect.ts';
import { toJson } from '../../output/json.ts';
import { UsageError } from '../../report/errors.ts';

interface Flags extends Omit<InspectOptions, 'target' | 'selectors' | 'actions'> {
  selector?: string[];
  action?: string[];
  format: 'text' | 'json';
}

function readAction(text: string): unknown {
  try {
    return parseUnchecked(text, '--action').data;
  } catch (error) {
    if (!(error instanceof FileMistake)) throw error;
    const example = '{"type": "click", "selector": "#menu"}';
    throw new UsageError(
      'bad-action',
      `--action ${text} is ${error.problem} Write it as ${example}.`,
    );
  }
}

export async function runInspect(target: string, flags: Flags): Promise<number> {
  const { selector: selectors, action = [], format, ...options } = flags;
  // `inspect` checks their shape.
  const actions = action.flatMap(readAction) as InspectOptions['actions'];
  const inspection = await inspect({ ...options, target, selectors, actions });
  process.stdout.write(format === 'json' ? toJson(inspection, 0) : formatInspection(inspection));
  return inspection.failedAction || inspection.unmatched.length > 0 ? 1 : 0;
}
