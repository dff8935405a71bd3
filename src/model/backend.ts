import type { ChatCompletionMessageParam, ChatCompletionTool } from 'openai/resources/chat';

export type Message = ChatCompletionMessageParam;

export interface Call {
  messages: Message[];
  /** The JSON Schema of the answer. Absent for free text. */
  schema?: Record<string, unknown>;
  tools: ChatCompletionTool[];
  mayUseTools: boolean;
}

export interface Tokens {
  input: number;
  output: number;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON, if the model kept to the rules. */
  arguments: string;
}

export interface Reply {
  text: string;
  ending: 'complete' | 'cut-off' | 'refused';
  toolCalls: ToolCall[];
  /** The reply as it must stand in the conversation when that goes on. */
  message: Message;
  /** Absent where the backend does not count them. */
  tokens?: Tokens;
}

/** One call to an endpoint or a command. It must end soon after the signal does. */
export type Backend = (call: Call, signal: AbortSignal) => Promise<Reply>;

/** Every other call would fail the same way, so none is made. */
export class FatalModelError extends Error {
  override readonly name = 'FatalModelError';
}
