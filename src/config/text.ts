/** As Windows PowerShell writes it. */
export function isUtf16(content: Buffer): boolean {
  return content[0] === 0xff && content[1] === 0xfe;
}

/** A user's file without its byte order mark. With `fatal`, foreign bytes throw. */
export function decodeText(content: Buffer, options?: { fatal: boolean }): string {
  return new TextDecoder(isUtf16(content) ? 'utf-16le' : 'utf-8', options).decode(content);
}
