import type { z } from 'zod';
import type { Call, Message, Reply, ToolCall } from './backend.ts';
import { jsonSchemaOf, parseAnswer } from './json.ts';

export interface Tool {
  name: string;
  description: string;
  parameters: z.ZodType;
  /** Takes the arguments as the model wrote them. A mistake in them is told in the result. */
  run(json: string): Promise<string>;
}

export interface Question<T> {
  instructions: string;
  prompt: string;
  answer: z.ZodType<T>;
  tools: Tool[];
}

const MAX_TOOL_ROUNDS = 4;
const MAX_TOOL_CALLS_PER_ROUND = 6;
const MAX_ECHO_CHARACTERS = 20_000;

async function runTools(calls: ToolCall[], tools: Tool[]): Promise<Message[]> {
  async function resultOf(call: ToolCall, index: number): Promise<string> {
    if (index >= MAX_TOOL_CALLS_PER_ROUND) return 'Not run: too many calls at once.';
    const tool = tools.find(({ name }) => name === call.name);
    return tool ? tool.run(call.arguments) : 'There is no such tool.';
  }
  return Promise.all(
    calls.map(async (call, index) => ({
      role: 'tool' as const,
      tool_call_id: call.id,
      content: await resultOf(call, index),
    })),
  );
}

function repairRequest(reply: Reply, problem: string): Message[] {
  return [
    // Some endpoints refuse an empty turn.
    { role: 'assistant', content: reply.text.slice(0, MAX_ECHO_CHARACTERS) || '(nothing)' },
    {
      role: 'user',
      content: `That answer cannot be used: ${problem}. Answer again, briefly, with only the JSON object.`,
    },
  ];
}

/** Lets the model look things up, then takes its answer. A malformed one is repaired once. */
export async function converse<T>(
  { instructions, prompt, answer, tools }: Question<T>,
  send: (call: Call) => Promise<Reply>,
): Promise<T> {
  const schema = jsonSchemaOf(answer);
  const offered = tools.map(({ name, description, parameters }) => ({
    type: 'function' as const,
    function: { name, description, parameters: jsonSchemaOf(parameters) },
  }));
  const messages: Message[] = [
    { role: 'system', content: instructions },
    { role: 'user', content: prompt },
  ];
  let rounds = 0;
  let repairing = false;
  for (;;) {
    const mayUseTools = rounds < MAX_TOOL_ROUNDS && !repairing;
    const reply = await send({ messages, schema, tools: offered, mayUseTools });
    if (reply.ending === 'refused') throw new Error(`The model refused to answer. ${reply.text}`);

    const cutOff = reply.ending === 'cut-off';
    if (mayUseTools && !cutOff && reply.toolCalls.length > 0) {
      messages.push(reply.message, ...(await runTools(reply.toolCalls, tools)));
      rounds += 1;
      continue;
    }
    const parsed = cutOff
      ? { problem: 'it was cut off at the limit of model.maxOutputTokens' }
      : parseAnswer(reply.text, answer);
    if ('value' in parsed) return parsed.value;
    if (repairing) throw new Error(`The model's answer was unusable twice: ${parsed.problem}.`);
    messages.push(...repairRequest(reply, parsed.problem));
    repairing = true;
  }
}
