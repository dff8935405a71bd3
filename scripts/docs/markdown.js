export const code = (text) => `\`${text}\``;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Help texts and schemas are plain text, in which a glob or a tag must not turn into markup. */
export const plain = (text) => text.replace(/[\\*<[]/g, '\\$&');

export function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n');
}
