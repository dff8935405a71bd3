// "OpenAI-compatible" endpoints differ in what they accept, and say so only by refusing a request.

import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat';
import type { Call } from './backend.ts';

/** Each feature's forms, the best first. */
const LADDERS = {
  format: ['json_schema', 'json_object', 'text'],
  limit: ['max_completion_tokens', 'max_tokens', 'none'],
  tools: ['offered', 'none'],
} as const;

type Feature = keyof typeof LADDERS;

/** How far down its ladder each feature is. */
type Dialect = Record<Feature, number>;

export const FULL_DIALECT: Dialect = { format: 0, limit: 0, tools: 0 };

/** In the order of what is least missed. */
const FEATURES: Feature[] = ['format', 'limit', 'tools'];

const MENTIONS: Record<Feature, RegExp> = {
  format: /response[_ ]format|json[_ ]?(schema|object|mode)|structured output|mime type/i,
  limit: /max_(completion_|output_)?tokens/i,
  tools: /tool|function/i,
};

const PROMPT_TOO_LONG = /context[_ -]?(length|window|size)|too long|too many tokens/i;

/** The next dialect to try after a refusal, or undefined where none can help. */
export function stepDown(dialect: Dialect, complaint: string): Dialect | undefined {
  const open = FEATURES.filter((feature) => dialect[feature] < LADDERS[feature].length - 1);
  const named = open.find((feature) => MENTIONS[feature].test(complaint));
  if (!named && PROMPT_TOO_LONG.test(complaint)) return undefined;
  const feature = named ?? open[0];
  return feature && { ...dialect, [feature]: dialect[feature] + 1 };
}

export function lowerOf(a: Dialect, b: Dialect): Dialect {
  return {
    format: Math.max(a.format, b.format),
    limit: Math.max(a.limit, b.limit),
    tools: Math.max(a.tools, b.tools),
  };
}

/** No temperature: several models refuse the field. */
export function requestFor(
  call: Call,
  dialect: Dialect,
  model: string,
  maxOutputTokens: number,
): ChatCompletionCreateParamsNonStreaming {
  const request: ChatCompletionCreateParamsNonStreaming = { model, messages: call.messages };

  const format = call.schema && LADDERS.format[dialect.format];
  if (format === 'json_object') request.response_format = { type: format };
  if (format === 'json_schema') {
    const json_schema = { name: 'answer', strict: true, schema: call.schema };
    request.response_format = { type: format, json_schema };
  }

  const limit = LADDERS.limit[dialect.limit];
  if (limit && limit !== 'none') request[limit] = maxOutputTokens;

  if (LADDERS.tools[dialect.tools] === 'offered' && call.tools.length > 0) {
    request.tools = call.tools;
    if (!call.mayUseTools) request.tool_choice = 'none';
  }
  return request;
}
