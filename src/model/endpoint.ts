import { setTimeout as sleep } from 'node:timers/promises';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat';
import type { ModelConfig } from '../config/model.ts';
import { messageOf } from '../report/errors.ts';
import { type Backend, FatalModelError, type Reply } from './backend.ts';
import { readCompletion } from './completion.ts';
import { FULL_DIALECT, lowerOf, requestFor, stepDown } from './dialect.ts';
import { endpointSettings, findEndpointProblem } from './settings.ts';

const FIRST_PAUSE_MS = 1000;
const MAX_PAUSE_MS = 60_000;
const OUT_OF_QUOTA = /insufficient[_ ](quota|balance|credit)|credit balance/i;
const NO_SUCH_MODEL = /model_not_found|invalid model|model not exist/i;
const WRONG_KEY = /invalid[_ ]api[_ ]key|api[_ ]key[_ ](is )?(not valid|invalid)/i;

function statusOf(error: unknown): number | undefined {
  return error instanceof APIError ? error.status : undefined;
}

function complaintOf(error: unknown): string {
  const details = error instanceof APIError ? [error.code, error.param] : [];
  return [messageOf(error), ...details].join(' ');
}

/** The reason to give up on the whole run, if the error is one. */
function fatalReason(error: unknown, model: string): string | undefined {
  const status = statusOf(error);
  if (status === undefined) return undefined;
  const complaint = complaintOf(error);
  // The server's own words are left out: they quote part of the key.
  if (status === 401 || WRONG_KEY.test(complaint)) {
    return `The model's endpoint refused the key (${status}). Check OPENAI_API_KEY.`;
  }
  if (status === 402 || OUT_OF_QUOTA.test(complaint)) {
    return `The model's quota is used up (${status}). Add credit, then run again.`;
  }
  if (status === 404 || status === 410 || NO_SUCH_MODEL.test(complaint)) {
    return `The endpoint has no model ${model} (${status}). Check the name and OPENAI_BASE_URL.`;
  }
  return undefined;
}

function mayPass(error: unknown): boolean {
  const status = statusOf(error);
  return status === undefined || status >= 500 || [408, 409, 429].includes(status);
}

function requestedPauseMs(headers: Headers | undefined): number {
  const after = headers?.get('retry-after') ?? '';
  const readings = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ];
  return readings.find(Number.isFinite) ?? Number.NaN;
}

function pauseMs(error: unknown, retry: number): number {
  const requested = requestedPauseMs(error instanceof APIError ? error.headers : undefined);
  // Jitter keeps the chunks that met one rate limit from returning together.
  const backOff = FIRST_PAUSE_MS * 2 ** retry * (0.5 + Math.random() / 2);
  return Math.min(requested >= 0 ? requested : backOff, MAX_PAUSE_MS);
}

function explain(error: unknown, everAnswered: boolean): Error {
  if (error instanceof APIConnectionError) {
    const message = "The model's endpoint cannot be reached. Check OPENAI_BASE_URL.";
    return everAnswered ? new Error(message) : new FatalModelError(message);
  }
  if (statusOf(error) === undefined) return new Error(messageOf(error));
  const message = `The model's endpoint answered ${messageOf(error)}`;
  // After an answer, a 403 is a filter's opinion of one chunk, not of the key.
  const keyLacksAccess = statusOf(error) === 403 && !everAnswered;
  return keyLacksAccess ? new FatalModelError(message) : new Error(message);
}

function createClient(timeoutMs: number): OpenAI {
  const problem = findEndpointProblem();
  if (problem) throw new FatalModelError(`The model cannot be asked. ${problem}`);
  const { url, key } = endpointSettings();
  return new OpenAI({
    baseURL: url,
    // The library insists on a key, even where the header is then left out.
    apiKey: key ?? 'none',
    defaultHeaders: key ? {} : { Authorization: null },
    // Its own retries cannot be interrupted, wait for as long as a server asks, and retry a spent quota.
    maxRetries: 0,
    // Its own limit ends at the headers, so ours, which covers the body too, must come first.
    timeout: timeoutMs * 2,
    logLevel: 'off',
  });
}

export function openEndpoint(model: string, settings: ModelConfig): Backend {
  const timeoutMs = Math.ceil(settings.timeout * 1000);
  const client = createClient(timeoutMs);
  let accepted = FULL_DIALECT;
  let everAnswered = false;

  async function send(
    request: ChatCompletionCreateParamsNonStreaming,
    stop: AbortSignal,
  ): Promise<Reply> {
    const timeout = AbortSignal.timeout(timeoutMs);
    const signal = AbortSignal.any([stop, timeout]);
    const body = await client.chat.completions.create(request, { signal }).catch((error) => {
      if (!timeout.aborted) throw error;
      throw new Error(`The model gave no answer in ${settings.timeout} s (model.timeout).`);
    });
    const reply = readCompletion(body);
    if (!reply) throw new Error("The endpoint's answer is not a chat completion.");
    return reply;
  }

  return async (call, stop) => {
    let dialect = accepted;
    let retries = 0;
    for (;;) {
      try {
        const reply = await send(requestFor(call, dialect, model, settings.maxOutputTokens), stop);
        // Remembered only once it has worked, or one bad chunk would degrade all the others.
        accepted = lowerOf(accepted, dialect);
        everAnswered = true;
        return reply;
      } catch (error) {
        stop.throwIfAborted();
        const fatal = fatalReason(error, model);
        if (fatal) throw new FatalModelError(fatal);

        const refusedForm = statusOf(error) === 400 || statusOf(error) === 422;
        const lower = refusedForm ? stepDown(dialect, complaintOf(error)) : undefined;
        if (lower) {
          dialect = lowerOf(lower, accepted);
          continue;
        }
        if (!mayPass(error) || retries === settings.retries) throw explain(error, everAnswered);
        await sleep(pauseMs(error, retries), undefined, { signal: stop });
        retries += 1;
      }
    }
  };
}
