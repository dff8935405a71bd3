import { z } from 'zod';
import type { Message, Reply } from './backend.ts';

// Loose, because some providers need fields of their own sent back, such as their reasoning.
const toolCallSchema = z.looseObject({
  id: z.string(),
  function: z.looseObject({ name: z.string(), arguments: z.string().nullish() }),
});

const messageSchema = z.looseObject({
  content: z.union([z.string(), z.array(z.looseObject({ text: z.string().optional() }))]).nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(toolCallSchema).nullish(),
});

const choiceSchema = z.object({ message: messageSchema, finish_reason: z.string().nullish() });
const tokenCount = z.int().nonnegative();

const completionSchema = z.object({
  choices: z.tuple([choiceSchema], choiceSchema),
  usage: z
    .object({ prompt_tokens: tokenCount.positive(), completion_tokens: tokenCount })
    .optional()
    .catch(undefined),
});

function endingOf({ message, finish_reason }: z.infer<typeof choiceSchema>): Reply['ending'] {
  if (message.refusal || finish_reason === 'content_filter') return 'refused';
  return finish_reason === 'length' ? 'cut-off' : 'complete';
}

/** Undefined for anything but a chat completion: proxies answer 200 with errors and login pages. */
export function readCompletion(body: unknown): Reply | undefined {
  const { data } = completionSchema.safeParse(body);
  if (!data) return undefined;
  const [choice] = data.choices;
  const { content, refusal, tool_calls } = choice.message;
  const text = Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : content;
  return {
    text: refusal || text || '',
    ending: endingOf(choice),
    toolCalls: (tool_calls ?? []).map((call) => ({
      id: call.id,
      name: call.function.name,
      arguments: call.function.arguments || '{}',
    })),
    message: { ...choice.message, role: 'assistant' } as Message,
    tokens: data.usage && { input: data.usage.prompt_tokens, output: data.usage.completion_tokens },
  };
}
