// Finds in a failed build's log what the compiler said, and of which line. No line is better than
// a wrong one, so a line must be in a file of the repository, and agree with any code that is quoted.

import { join, posix } from 'node:path';
import type { Location } from '../../report/schema.ts';
import { readText } from '../install/project.ts';
import { isFile } from '../routes.ts';
import { isPythonTraceback, isTrouble, meaningfulLines, stabilise } from './telling-lines.ts';

/** Begins the log of a command that ran in another folder than the app's root. */
export const RAN_IN = 'Ran in ';

const MAX_MESSAGE_LINES = 3;
const PATH = String.raw`(?<path>[\w.@$+\-[\]/]+(?:\([\w.-]*\)[\w.@$+\-[\]/]*)*\.[a-z]\w*)`;
const PLACES = [
  String.raw`(?:\?\S*?)?:(?<line>\d+)`,
  String.raw`\((?<line>\d+),\d+\)`,
  // Python, PHP, Sass, and ESLint's list under a file's name.
  String.raw`", line (?<line>\d+)`,
  String.raw` on line (?<line>\d+)`,
  String.raw`\s+(?<line>\d+):\d+\s+(?!Warning)`,
].map((place) => new RegExp(PATH + place, 'g'));
const ANY_PATH = new RegExp(PATH, 'g');
/** Nunjucks and Liquid count from below the front matter. */
const TEMPLATE_PLACE = new RegExp(String.raw`\(${PATH}\) \[Line (?<line>\d+)`);
const FRONT_MATTER = /^---.*\n[\s\S]*?\n---.*\n/;
/** A numbered line of code that has an arrow before it or a caret under it. */
const QUOTED_LINE = /^\s*> ?(\d+) *[|│](.*)$|^\s*(\d+) *[|│:](.*)\n[\s|│:·]*[\^~─▲]/m;
const UNRESOLVED = /(?:resolve|find module)(?: import)? ['"]([^'"]+)['"]/i;
/** After an alias, only the end of the path is as it was written. */
const UNLOADED = /Could not load \S*(\/[^\s/]+) \(imported by/;
const FRAME = /^\s*(>? ?\d+ *[|│]|[|│:·╭╰,`]|[\^~]+\s*$|at |\[11ty\]\s+at )/;
const BANNER =
  /^\W*(build (failed|error)|error during build|failed to compile|error:?\s*$|file:|code:|stacktrace|caused by|import trace|https?:|traceback|errors: |eleventy fatal)|failed with \d+ errors?:|^\S+$/i;

interface Place {
  path: string;
  line: number;
}

function compilerMessageIn(log: string): string {
  const lines = meaningfulLines(log).map((line) => line.replace(/^\[11ty\]/, ''));
  if (isPythonTraceback(log)) return lines.at(-1)?.trim() ?? '';
  const start = lines.findIndex(isTrouble);
  const telling = start === -1 ? lines.slice(-MAX_MESSAGE_LINES) : lines.slice(start);
  const said = telling.filter((line) => !FRAME.test(line) && !BANNER.test(line.trim()));
  const texts = [...new Set(said.map((line) => line.trim()))];
  const isRepeat = (text: string): boolean =>
    texts.some((other) => other !== text && other.includes(text.replace(/^error\s+/, '')));
  return texts
    .filter((text) => !isRepeat(text))
    .slice(0, MAX_MESSAGE_LINES)
    .join(' ');
}

/** From a little before the first error, where Node and webpack name the file. */
function failurePart(log: string): string {
  const lines = stabilise(log).split('\n');
  const start = Math.max(0, lines.findIndex(isTrouble) - 5);
  return lines
    .slice(start)
    .filter((line) => !/\bwarn(ing)?\b/i.test(line) || isTrouble(line))
    .join('\n');
}

function findPlace(log: string, checkout: string, root: string): Place | undefined {
  const text = failurePart(log);
  // A path of our copy has been cut to `./`, from its top. A tool's own paths start at the root.
  const resolve = (written = ''): string | undefined =>
    [posix.join(root, written), posix.join('.', written)].find(
      (path) => !/^\.\.\/|(^|\/)node_modules\//.test(path) && isFile(checkout, path),
    );
  const linesOf = (path: string): string[] => (readText(join(checkout, path)) ?? '').split('\n');
  const named = [...text.matchAll(ANY_PATH)].flatMap(({ groups }) => resolve(groups?.path) ?? []);

  const quoted = QUOTED_LINE.exec(text);
  if (quoted) {
    const line = Number(quoted[1] ?? quoted[3]);
    const code = (quoted[2] ?? quoted[4] ?? '').trim();
    const path = named.find((each) => code !== '' && linesOf(each)[line - 1]?.trim() === code);
    if (path) return { path, line };
    // The compiler saw something else than the file, such as one block of it.
    if (code !== '') return undefined;
  }

  const specifier = UNRESOLVED.exec(text)?.[1];
  const ending = UNLOADED.exec(text)?.[1];
  for (const path of specifier || ending ? named : []) {
    const imports = (code: string): boolean =>
      [...`'"`].some((q) => code.includes((ending ?? q + specifier) + q));
    const index = linesOf(path).findIndex(imports);
    if (index !== -1) return { path, line: index + 1 };
  }

  const template = TEMPLATE_PLACE.exec(text)?.groups;
  const templatePath = template && resolve(template.path);
  if (templatePath) {
    const above = FRONT_MATTER.exec(linesOf(templatePath).join('\n'))?.[0] ?? '';
    return { path: templatePath, line: Number(template.line) + above.split('\n').length - 1 };
  }

  const places = PLACES.flatMap((pattern) => [...text.matchAll(pattern)])
    .sort((a, b) => a.index - b.index)
    .flatMap(({ groups }): Place[] => {
      const path = resolve(groups?.path);
      const line = Number(groups?.line);
      return path && line >= 1 && line <= linesOf(path).length ? [{ path, line }] : [];
    });
  return isPythonTraceback(log) ? places.at(-1) : places[0];
}

export function findCompilerError(
  log: string,
  checkout: string,
  root: string,
): { message: string; location?: Location } {
  const cwd = log.match(new RegExp(`^${RAN_IN}(.+)\n`))?.[1] ?? root;
  const place = findPlace(log, checkout, cwd);
  return { message: compilerMessageIn(log), location: place && { ...place, endLine: place.line } };
}
