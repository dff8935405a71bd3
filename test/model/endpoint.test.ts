import { expect, test } from 'vitest';
import { deadOrigin, startServer } from '../support/server.ts';
import {
  CLEAN,
  completion,
  fails,
  manyTasks,
  NEVER,
  type Request,
  run,
  says,
  setEnv,
  startModel,
} from './support.ts';

const ONE_BY_ONE = { model: { concurrency: 1 } };

function formOf({ body }: Request): string {
  const limit = Object.keys(body).find((key) => key.startsWith('max_'));
  return [body.response_format?.type, limit, body.tools && 'tools'].filter(Boolean).join(' ');
}

test('sends the key if there is one, and never repeats it', async () => {
  const requests = await startModel(({ headers }) => fails(418, `No ${headers.authorization}`));
  await run();
  setEnv({ OPENAI_API_KEY: 'not-a-real-key\n' });
  const { failed } = await run();
  const sent = requests.map(({ headers }) => headers.authorization);
  expect(sent).toEqual([undefined, 'Bearer not-a-real-key']);
  expect(failed.get('a.js')).toBe("The model's endpoint answered 418 No Bearer [hidden]");
});

test.each([
  'Here you are:\n```json\n{"findings": []}\n```\nI checked {all}.',
  '<think>Is {this} wrong?</think>{"findings": []}',
  '\ufeff{"findings": []}',
])('reads the answer in %j', async (text) => {
  const requests = await startModel(() => says(text));
  expect((await run()).failed.size).toBe(0);
  expect(requests).toHaveLength(1);
});

const UNUSABLE = [
  ['prose', says('Looks good to me!'), 'not one JSON object'],
  ['nothing', completion({ content: null }), 'not one JSON object'],
  ['another shape', says({ findings: [{ file: 'a.js' }] }), 'findings.0.quote'],
  ['a cut-off answer', completion({ content: '{"findings": []}' }, 'length'), 'cut off'],
] as const;

test.each(UNUSABLE)('%s is repaired', async (_, response, problem) => {
  const requests = await startModel((_request, index) => (index === 0 ? response : CLEAN));
  expect((await run()).failed.size).toBe(0);
  expect(requests[1]?.body.messages.at(-1)?.content).toContain(problem);
});

test.each([
  ...UNUSABLE.map((row) => [...row, 2] as const),
  ['a refusal', completion({ refusal: 'Not this.' }), 'refused to answer. Not this.', 1] as const,
  ['a filter', completion({ content: '' }, 'content_filter'), 'refused', 1] as const,
  ['a rate limit', fails(429, 'Slow down'), '429 Slow down', 4] as const,
  ['a long prompt', fails(400, 'Over the context length'), 'context length', 1] as const,
  ['any other 400', fails(400, 'No'), '400 No', 6] as const,
])('%s, every time, fails its own chunk alone', async (_, response, reason, calls) => {
  const requests = await startModel(({ text }) => (text.includes('f0.js') ? response : CLEAN));
  const { failed } = await run(manyTasks(2), ONE_BY_ONE);
  expect([...failed]).toEqual([['f0.js', expect.stringContaining(reason)]]);
  expect(requests).toHaveLength(calls + 1);
  expect(requests.map(formOf).at(-1)).toBe('json_schema max_completion_tokens tools');
});

test.each([
  ['a rate limit', fails(429, 'Slow down')],
  ['a server error', fails(503, 'Busy')],
  ['a body that is no completion', { body: { error: 'Upstream' } }],
  ['a time-out', NEVER],
])('%s is retried', async (_, response) => {
  await startModel((_request, index) => (index === 0 ? response : CLEAN));
  const outcome = await run(undefined, { model: { timeout: 2 } });
  expect(outcome).toMatchObject({ failed: new Map(), usage: { tokens: 2100 } });
});

test('the time limit covers a body that never ends', async () => {
  const origin = await startServer((_, response) => {
    response.writeHead(200, { 'content-type': 'application/json' }).write('{');
  });
  setEnv({ OPENAI_BASE_URL: origin });
  const { failed } = await run(undefined, { model: { name: 'mock', timeout: 1, retries: 0 } });
  expect(failed.get('a.js')).toContain('no answer in 1 s');
});

test.each([
  [
    /json_schema/,
    400,
    'response_format is unavailable',
    'json_object max_completion_tokens tools',
    1,
  ],
  [/json/, 422, 'Unprocessable', 'max_completion_tokens tools', 2],
  [/completion/, 400, 'Unknown field max_completion_tokens', 'json_schema max_tokens tools', 1],
  [/tools/, 400, 'mock does not support tools', 'json_schema max_completion_tokens', 1],
  [/./, 400, 'Bad request', '', 5],
])('steps down from %s, once for the run', async (refused, status, message, form, refusals) => {
  const requests = await startModel((request) =>
    refused.test(formOf(request)) ? fails(status, message) : CLEAN,
  );
  expect((await run(manyTasks(3), ONE_BY_ONE)).failed.size).toBe(0);
  expect(requests.slice(refusals).map(formOf)).toEqual([form, form, form]);
});

test.each([
  [fails(401, 'Incorrect API key'), 'Check OPENAI_API_KEY'],
  [fails(429, 'You exceeded your quota', 'insufficient_quota'), 'quota is used up'],
  [fails(404, 'Not found'), 'has no model mock'],
])('%j fails every chunk at once', async (response, reason) => {
  // The others get no answer, so the run ends only if they are called off.
  const requests = await startModel((_, index) => (index === 0 ? response : NEVER));
  const { failed } = await run(manyTasks(30));
  expect(failed.size).toBe(30);
  expect([...new Set(failed.values())]).toEqual([expect.stringContaining(reason)]);
  expect(requests.length).toBeLessThanOrEqual(10);
});

test('an endpoint that is down, mistyped or missing says what to set', async () => {
  const reasonFor = async (OPENAI_BASE_URL: string): Promise<string | undefined> => {
    setEnv({ OPENAI_BASE_URL });
    return (await run(undefined, { model: { name: 'mock', retries: 0 } })).failed.get('a.js');
  };
  expect(await reasonFor(await deadOrigin())).toContain('cannot be reached');
  expect(await reasonFor('localhost:11434')).toContain('must be an address');
  expect(await reasonFor('')).toContain('Set OPENAI_API_KEY');
});

test.each([
  ['tokens', { budget: { tokens: 4500 } }],
  ['cost', { budget: { cost: 4.5 }, price: { input: 1000, output: 1000 } }],
])('a budget of %s fails the rest, and the next run goes on', async (key, limits) => {
  const requests = await startModel(() => CLEAN);
  const config = { model: { ...limits, concurrency: 1 } };
  const { failed } = await run(manyTasks(4), config);
  const reason = expect.stringContaining(`model.budget.${key}`);
  expect(Object.fromEntries(failed)).toEqual({ 'f2.js': reason, 'f3.js': reason });
  expect((await run(manyTasks(4), config)).failed.size).toBe(0);
  expect(requests).toHaveLength(4);
});

test('calls that are running count against the budget', async () => {
  const requests = await startModel(() => CLEAN);
  const { failed } = await run(manyTasks(10), { model: { budget: { tokens: 1000 } } });
  expect(requests).toHaveLength(1);
  expect(failed.size).toBe(9);
});

test('a budget of seconds ends the calls that are running', async () => {
  await startModel(() => NEVER);
  const { failed } = await run(manyTasks(12), { model: { budget: { seconds: 0.2 } } });
  expect([...failed.values()]).toEqual(Array(12).fill(expect.stringContaining('budget.seconds')));
});
