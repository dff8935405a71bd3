import type { ModelConfig } from '../config/model.ts';
import type { Call, Reply, Tokens } from './backend.ts';

export interface Usage {
  tokens: number;
  /** Only where the config has prices. */
  cost?: number;
}

interface Ledger {
  /** Makes the call if the budget has room for its prompt, and books what it used. */
  spend(call: Call, send: () => Promise<Reply>): Promise<Reply>;
  usage(): Usage;
}

const CHARACTERS_PER_TOKEN = 4;
/** A picture costs about this much, however long its encoding. */
const TOKENS_PER_PICTURE = 1500;
const TOKENS_PER_PRICE = 1_000_000;

function estimateTokens(value: unknown): number {
  const picture = ' '.repeat(TOKENS_PER_PICTURE * CHARACTERS_PER_TOKEN);
  const json = JSON.stringify(value, (key, part) => (key === 'image_url' ? picture : part));
  return Math.ceil(json.length / CHARACTERS_PER_TOKEN);
}

export function overBudget(key: keyof ModelConfig['budget'], limit: number): Error {
  return new Error(
    `Not reviewed: model.budget.${key} (${limit}) ran out. Raise it, or run again to go on from here.`,
  );
}

export function openLedger({ price, budget, meter }: ModelConfig): Ledger {
  const spent: Tokens = { input: 0, output: 0 };
  const running = new Set<Promise<Reply>>();
  let reservedTokens = 0;

  function usageWith(moreInput: number): Usage {
    const input = spent.input + moreInput;
    const tokens = input + spent.output;
    if (!price) return { tokens };
    return { tokens, cost: (input * price.input + spent.output * price.output) / TOKENS_PER_PRICE };
  }

  function findExcess(moreInput: number): Error | undefined {
    const { tokens, cost = 0 } = usageWith(moreInput);
    if (tokens > budget.tokens) return overBudget('tokens', budget.tokens);
    return budget.cost && cost > budget.cost ? overBudget('cost', budget.cost) : undefined;
  }

  async function book(input: number, send: () => Promise<Reply>): Promise<Reply> {
    reservedTokens += input;
    try {
      const reply = await send();
      const tokens = reply.tokens ?? { input, output: estimateTokens(reply.message) };
      spent.input += tokens.input;
      spent.output += tokens.output;
      await meter?.count(tokens.input + tokens.output);
      return reply;
    } finally {
      reservedTokens -= input;
    }
  }

  return {
    usage: () => usageWith(0),
    async spend(call, send) {
      const input = estimateTokens(call.messages);
      // Near the limit, what the running calls really use decides whether this one fits.
      while (running.size > 0 && findExcess(reservedTokens + input)) {
        await Promise.race(running).catch(() => undefined);
      }
      const excess = findExcess(input);
      if (excess) throw excess;
      const reply: Promise<Reply> = book(input, send).finally(() => running.delete(reply));
      running.add(reply);
      return reply;
    },
  };
}
