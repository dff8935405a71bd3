const MAX_LINES = 12;
const MAX_LINE_LENGTH = 300;

const TROUBLE =
  /(error|exception)\b|\b(ERR_\w+|fatal|failed|panic|cannot|could not|not found|EADDRINUSE)\b|[✘×⨯]/i;
const WARNING = /\bwarn(ing)?\b|\b0 errors\b|browserslist|^transforming\.\.\./i;
/** Stack frames, and what package managers add to every failure. */
const NOISE =
  /^\s*(at .*(:\d+|\)|<anonymous>)( \{)?$|> \S+@\S* \w|npm (warn|notice)|npm (error|ERR!)( A complete log.*| Log files.*| path .*| Lifecycle .*)?$|info Visit |error Command failed|ELIFECYCLE|Node\.js v\d)/;

const TIME_OF_DAY =
  /(?<!\S)\[?(\d{4}-\d\d-\d\d[T ])?\d\d?:\d\d:\d\d([.,]\d+)?(Z| [AP]M| UTC)?\]? (\[\d+\] )?/g;

/** Without what differs from run to run: times of day, durations, loopback ports and hashes. */
export function stabilise(text: string): string {
  return text
    .replace(TIME_OF_DAY, '')
    .replace(/ in \d+(\.\d+)? ?(ms|s|seconds)\b/g, '')
    .replace(/(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]):[23]\d{4}\b/g, '$1')
    .replace(/\.timestamp-\d+-\w+\.mjs|\?(t|time|mtime|_cache_bust)=\d+/g, '');
}

export function isTrouble(line: string): boolean {
  return TROUBLE.test(line) && !WARNING.test(line);
}

/** Python names the error, and the line that raised it, last. */
export const isPythonTraceback = (log: string): boolean =>
  log.includes('Traceback (most recent call last)');

export function meaningfulLines(log: string): string[] {
  return stabilise(log)
    .split('\n')
    .filter((line) => line.trim() && !NOISE.test(line))
    .map((line) => line.trimEnd().slice(0, MAX_LINE_LENGTH));
}

/** The few lines of a log that say what went wrong: from the first error on, or else the last. */
export function tellingLines(log: string): string {
  const lines = meaningfulLines(log);
  const first = lines.findIndex(isTrouble);
  const isAtEnd = first < 0 || isPythonTraceback(log);
  const start = isAtEnd ? lines.length : first;
  const from = Math.max(0, Math.min(start, lines.length - MAX_LINES));
  return lines.slice(from, from + MAX_LINES).join('\n');
}
