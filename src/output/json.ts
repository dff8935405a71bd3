import type { Report } from '../report/schema.ts';

/** C1 terminal controls, and the bracket of `##[`, which starts a command in GitHub Actions. */
const UNSAFE = /[\u007f-\u009f]|\[(?<=#\p{Cf}*#\p{Cf}*\[)/gu;

/** JSON that is also safe to print. */
export function toJson(value: unknown, indent: number = 2): string {
  const json = JSON.stringify(value, null, indent);
  const escaped = json.replace(
    UNSAFE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${escaped}\n`;
}

export function formatJson({ schemaVersion, verdict, ...rest }: Report): string {
  // These two keys lead, whoever made the Report: the report folder knows its own file by them.
  return toJson({ schemaVersion, verdict, ...rest });
}
