import type { Report } from '../report/schema.ts';

/** Indented JSON that is also safe to print: JSON.stringify leaves C1 terminal controls raw. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value, null, 2);
  const escaped = json.replace(
    /[\u007f-\u009f]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${escaped}\n`;
}

export function formatJson({ schemaVersion, verdict, ...rest }: Report): string {
  // These two keys lead, whoever made the Report: the report folder knows its own file by them.
  return toJson({ schemaVersion, verdict, ...rest });
}
