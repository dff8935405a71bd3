import { isAbsolute } from 'node:path';
import which from 'which';
import type { Config } from '../../config/schema.ts';
import { endpointSettings, findEndpointProblem, modelSettings } from '../../model/settings.ts';
import type { Diagnosis } from './diagnosis.ts';

const subject = 'Model';

async function diagnoseCommand(program: string): Promise<Diagnosis> {
  // The command runs in an empty folder, where a relative path leads nowhere.
  const isRelative = /[/\\]/.test(program) && !isAbsolute(program);
  const path = isRelative ? null : await which(program, { nothrow: true });
  if (path) return { subject, state: 'ok', detail: `model.command runs ${path}.` };
  return {
    subject,
    state: 'problem',
    detail: `model.command cannot start ${program}.`,
    remedy: 'Name a program on PATH, or give its absolute path.',
  };
}

/** Makes no call: that would cost money. */
export async function diagnoseModel(config: Pick<Config, 'model'>): Promise<Diagnosis> {
  const { name, command } = modelSettings(config);
  if (command?.[0]) return diagnoseCommand(command[0]);
  if (!name) {
    return {
      subject,
      state: 'note',
      detail: 'None is set, so prose rules do not run. Every other check does.',
      remedy: 'To use one, set LOOKGATE_MODEL, and OPENAI_API_KEY or OPENAI_BASE_URL.',
    };
  }
  const remedy = findEndpointProblem();
  if (remedy) return { subject, state: 'problem', detail: `${name} cannot be asked.`, remedy };
  const { url, key } = endpointSettings();
  const place = url ? new URL(url).host : 'OpenAI';
  const detail = `${name} at ${place}, with ${key ? 'a' : 'no'} key. No call was made to try it.`;
  return { subject, state: 'note', detail };
}
