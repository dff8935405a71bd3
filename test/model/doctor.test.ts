import { expect, test } from 'vitest';
import { diagnoseModel } from '../../src/cli/doctor/model.ts';
import { configSchema } from '../../src/config/schema.ts';
import { setEnv } from './support.ts';

test.each([
  [undefined, '', 'note', 'prose rules do not run'],
  [{ name: 'some-model' }, '', 'problem', 'Set OPENAI_API_KEY'],
  [{ name: 'some-model' }, 'http://localhost:1/v1', 'note', 'at localhost:1, with no key'],
  [{ command: [process.execPath] }, '', 'ok', 'model.command runs'],
  [{ command: ['no-such-agent-cli'] }, '', 'problem', 'cannot start'],
  [{ command: ['./.ci/run'] }, '', 'problem', 'absolute path'],
])('the model %j at "%s" is a %s', async (model, OPENAI_BASE_URL, state, words) => {
  setEnv({ OPENAI_BASE_URL });
  const diagnosis = await diagnoseModel(configSchema.parse({ model }));
  expect(diagnosis.state).toBe(state);
  expect(`${diagnosis.detail} ${diagnosis.remedy}`).toContain(words);
});
