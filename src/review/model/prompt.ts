import type { ChangedFile } from '../../change/change.ts';
import { digest } from '../../report/id.ts';
import type { ProseRule, RelatedCode, ReviewTask, TaskPart } from '../task.ts';
import { PROMPT_VERSION } from './instructions.ts';

const MAX_LISTED_FILES = 100;

/** The tag holds a hash of the text, so no text can contain the tag that closes it. */
export function asData(text: string): string {
  const tag = `data-${digest(text)}`;
  return `<${tag}>\n${text}\n</${tag}>`;
}

/** What a part's review depends on. Its neighbours are left out, or every push would redo it. */
export function contentOf({ file, text, hunks, rules }: TaskPart): unknown {
  return [PROMPT_VERSION, file.path, file.blobs.base, text, hunks, rules];
}

function uniqueBy<T>(items: T[], keyOf: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

export function nameFile({ path, oldPath, status }: ChangedFile): string {
  const origin = oldPath ? ` from ${JSON.stringify(oldPath)}` : '';
  return `${JSON.stringify(path)} (${status}${origin})`;
}

function describeRule({ id, severity, text }: ProseRule): string {
  return `### Rule ${id} (${severity})\n\n${text.trim()}`;
}

function describePart({ file, rules, diff }: TaskPart): string {
  const ids = rules.map(({ id }) => id).join(', ') || 'none';
  return asData(`File ${nameFile(file)}\nRules for this file: ${ids}\n\n${diff}`);
}

function describeRelated({ kind, symbol, path, line, code }: RelatedCode): string {
  return `A ${kind} of ${symbol}, at ${JSON.stringify(path)} line ${line}:\n${code}`;
}

/** In a big change, the files around the chunk say the most about it. */
function listChangedFiles({ parts, changedFiles }: ReviewTask): string {
  const own = changedFiles.findIndex(({ path }) => path === parts[0]?.file.path);
  const lastStart = changedFiles.length - MAX_LISTED_FILES;
  const start = Math.max(0, Math.min(own - MAX_LISTED_FILES / 2, lastStart));
  const names = changedFiles.slice(start, start + MAX_LISTED_FILES).map(nameFile);
  if (lastStart > 0) names.push(`and ${lastStart} more`);
  return names.join('\n');
}

function section(title: string, blocks: string[]): string[] {
  return blocks.length > 0 ? [`## ${title}`, ...blocks] : [];
}

/** Rules come first: chunks share them, and providers charge less for a prefix that they know. */
export function describeTask(task: ReviewTask): string {
  const rules = uniqueBy(
    task.parts.flatMap((part) => part.rules),
    (rule) => rule.id,
  );
  const related = new Set(task.parts.flatMap((part) => part.related).map(describeRelated));
  return [
    ...section('Rules', rules.map(describeRule)),
    ...section('All files of the change', [asData(listChangedFiles(task))]),
    ...section('Related code, not under review', [...related].map(asData)),
    '## The files under review',
    'Lines have their number in the new file. + marks an added line, and - a removed one.',
    ...task.parts.map(describePart),
  ].join('\n\n');
}
