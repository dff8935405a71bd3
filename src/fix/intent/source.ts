// Reading a file of any language just closely enough to tell what an edit does.

export interface EditedFile {
  path: string;
  /** Absent for a file that the change adds. */
  base?: string;
  head: string;
  fixed: string;
}

export const isStyleSheet = (path: string): boolean => /\.(p?css|s[ac]ss|less|styl)$/i.test(path);
export const isScript = (path: string): boolean => /\.[cm]?[jt]sx?$/i.test(path);

const STRING_OR_COMMENT =
  /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|<!--[\s\S]*?-->|(?<![\w*])\/\*[\s\S]*?\*\/|(?<![:(\\\w/])\/\/.*/g;

export const withoutComments = (text: string): string =>
  text.replace(STRING_OR_COMMENT, (_, string: string | undefined) => string ?? '');

/** The kind of quotes and a semicolon are spelling, so they are left out. */
export const tokensOf = (code: string): string[] => code.match(/[\p{L}\p{N}_$]+|[^\s;"'`]/gu) ?? [];

export const countOf = (pattern: RegExp, text: string): number =>
  text.match(new RegExp(pattern, `${pattern.flags}g`))?.length ?? 0;

/** What is left of a list when each member of another has taken one like it away. */
export function minus<T>(list: T[], other: T[], keyOf: (item: T) => string = String): T[] {
  const counts = new Map<string, number>();
  for (const key of other.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return list.filter((item) => {
    const count = counts.get(keyOf(item)) ?? 0;
    counts.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** The first match of a pattern that the second text has more of than the first. */
export function findAdded(pattern: RegExp, before: string, after: string): string | undefined {
  const everywhere = new RegExp(pattern, `${pattern.flags}g`);
  const [old, now] = [before.match(everywhere) ?? [], after.match(everywhere) ?? []];
  return now.length > old.length ? minus([...now], [...old])[0] : undefined;
}

export function excerpt(code: string): string {
  const line = code.replace(/\s+/g, ' ').trim();
  return `“${line.length > 70 ? `${line.slice(0, 69)}…` : line}”`;
}
