import type { IncomingHttpHeaders } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { type ModelOutcome, reviewWithModel } from '../../src/review/model/review.ts';
import type { ProseRule, ReadOnlyRepository, ReviewTask, TaskPart } from '../../src/review/task.ts';
import { startServer } from '../support/server.ts';

export interface Request {
  body: {
    model: string;
    messages: { role: string; content: string }[];
    response_format?: { type: string };
    tools?: unknown[];
    tool_choice?: string;
    max_tokens?: number;
    max_completion_tokens?: number;
  };
  headers: IncomingHttpHeaders;
  /** All the messages. */
  text: string;
  /** The second call, which tries to disprove findings. */
  disproving: boolean;
}

export interface Response {
  status?: number;
  body: unknown;
}

export const NEVER = new Promise<never>(() => {});

export function completion(message: object, finish_reason = 'stop'): Response {
  const usage = { prompt_tokens: 2000, completion_tokens: 100 };
  return { body: { choices: [{ message, finish_reason }], usage } };
}

export function says(answer: unknown): Response {
  return completion({ content: typeof answer === 'string' ? answer : JSON.stringify(answer) });
}

export function fails(status: number, message: string, code?: string): Response {
  return { status, body: { error: { message, code } } };
}

export const CLEAN = says({ findings: [] });

export function verdicts(...holds: boolean[]): Response {
  return says({ verdicts: holds.map((it, at) => ({ claim: at + 1, reason: 'Read', holds: it })) });
}

export function setEnv(values: Record<string, string>): void {
  for (const [name, value] of Object.entries(values)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
  });
}

/** An endpoint that this process and its children then use. Returns its growing list of requests. */
export async function startModel(
  respond: (request: Request, index: number) => Response | Promise<Response>,
): Promise<Request[]> {
  const requests: Request[] = [];
  const origin = await startServer(async (incoming, outgoing) => {
    const body = (await json(incoming).catch(() => undefined)) as Request['body'] | undefined;
    if (!body) return;
    const text = body.messages.map(({ content }) => content).join('\n');
    const disproving = text.includes('## The claims');
    const request = { body, headers: incoming.headers, text, disproving };
    const response = await respond(request, requests.push(request) - 1);
    const headers = { 'content-type': 'application/json', 'retry-after': '0' };
    outgoing.writeHead(response.status ?? 200, headers).end(JSON.stringify(response.body));
  });
  setEnv({ OPENAI_BASE_URL: `${origin}/v1`, LOOKGATE_MODEL: 'mock' });
  return requests;
}

/** A model that makes these claims and then upholds them all. */
export function startClaiming(...claims: object[]): Promise<Request[]> {
  return startModel(({ disproving }) =>
    disproving ? verdicts(...claims.map(() => true)) : says({ findings: claims }),
  );
}

export const CODE = 'function mean(list) {\n  return sum(list) / list.length;\n}\n';

export function claim(overrides: object = {}): object {
  return {
    file: 'a.js',
    line: 99,
    endLine: 99,
    quote: 'sum(list) / list.length',
    failure: 'An empty list gives NaN.',
    fix: 'Return 0 for an empty list.',
    severity: 'error',
    rule: null,
    ...overrides,
  };
}

/** A file that the change adds. */
export function part(path = 'a.js', text = CODE, rules: ProseRule[] = []): TaskPart {
  const lines = text.trimEnd().split('\n');
  return {
    file: { path, status: 'added', kind: 'file', blobs: {} },
    hunks: [{ base: { start: 1, count: 0 }, head: { start: 1, count: lines.length } }],
    text,
    diff: lines.map((line, index) => `${index + 1} + ${line}`).join('\n'),
    rules,
    related: [],
  };
}

export function task(...parts: TaskPart[]): ReviewTask {
  return { parts, changedFiles: parts.map(({ file }) => file) };
}

export function manyTasks(count: number): ReviewTask[] {
  return Array.from({ length: count }, (_, index) => task(part(`f${index}.js`)));
}

const FILES: Record<string, string> = {
  'lib/sum.js': 'export function sum(list) {\n  return 0;\n}',
  'lib/deep/long.txt': 'A long file\n'.repeat(5000),
};

const repository: ReadOnlyRepository = {
  listFiles: async () => Object.keys(FILES),
  readFile: async (path) => FILES[path],
  search: async (text) => [{ path: 'lib/sum.js', line: 1, text }],
};

export function run(tasks = [task(part())], config: object = {}): Promise<ModelOutcome> {
  return reviewWithModel({ tasks, repository, config: configSchema.parse(config) });
}
