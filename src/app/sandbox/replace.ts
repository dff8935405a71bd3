/** A step of a pipeline that replaces ASCII text, where it spans two chunks too. */
export function replacing(text: string, replacement: string) {
  return async function* (chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let held = '';
    for await (const chunk of chunks) {
      const parts = `${held}${chunk.toString('latin1')}`.split(text);
      const last = parts.pop() ?? '';
      const cut = Math.max(0, last.length - text.length + 1);
      held = last.slice(cut);
      yield Buffer.from([...parts, last.slice(0, cut)].join(replacement), 'latin1');
    }
    yield Buffer.from(held, 'latin1');
  };
}
