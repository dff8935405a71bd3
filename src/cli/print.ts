import { isAbsolute, relative } from 'node:path';
import { toPosix } from '../config/paths.ts';
import { formatJson } from '../output/json.ts';
import { formatMarkdown } from '../output/markdown.ts';
import { withoutWorkflowCommands } from '../output/plain.ts';
import { formatSarif } from '../output/sarif.ts';
import { formatText } from '../output/text.ts';
import type { Report } from '../report/schema.ts';
import { VERSION } from '../report/version.ts';
import type { Format } from './options.ts';
import { isTerminal, wantsColor } from './terminal.ts';

const MAX_COLUMNS = 100;

/** A path inside the current folder reads best from there, and any other in full. */
function displayPath(path: string): string {
  const nearby = relative(process.cwd(), path);
  return nearby.startsWith('..') || isAbsolute(nearby) ? path : nearby;
}

function textFor(report: Report, out: string): string {
  const { stdout } = process;
  return formatText(report, {
    folder: displayPath(out),
    color: wantsColor(stdout),
    columns: isTerminal(stdout) ? Math.min(stdout.columns || MAX_COLUMNS, MAX_COLUMNS) : undefined,
  });
}

/** Prints a Report whose folder is `out`. */
export function printReport(report: Report, format: Format, out: string): void {
  const folder = toPosix(relative(process.cwd(), out));
  const formatters: Record<Format, () => string> = {
    text: () => textFor(report, out),
    json: () => formatJson(report),
    sarif: () => formatSarif(report, { version: VERSION }),
    markdown: () => withoutWorkflowCommands(formatMarkdown(report, { folder })),
  };
  process.stdout.write(formatters[format]());
}
