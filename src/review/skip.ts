import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import type { ChangedFile, Side } from '../change/change.ts';
import { isVendored } from '../config/paths.ts';
import { isUtf16 } from '../config/text.ts';
import type { Marks } from './attributes.ts';
import { grammarOf } from './grammars.ts';
import { decode } from './lines.ts';

export const BINARY = 'binary';

const LOCKFILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|packages\.lock\.json|gradle\.lockfile|Package\.resolved|\.terraform\.lock\.hcl|(yarn|bun|deno|Cargo|Gemfile|composer|poetry|Pipfile|uv|pdm|pixi|flake|mix|pubspec|Podfile)\.lock)$/;
const MINIFIABLE_NAME = /\.([cm]?js|css|json|map|svg)$/i;
const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$|\.(js|css)\.map$/i;
const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|pdf|zip|gz|mp[34]|webm|ogg|wasm)$/i;
const COMMENT_LINE = /^\s*(\/[/*]|\*|#|<!--|--|;|""")/;
const GENERATED_NOTICE =
  /@generated\b|\bgenerated\b.*\bdo not (edit|modify)|\bdo not (edit|modify)\b.*generated\b|\b(file|code) (is|was|has been) (auto-?|automatically )generated\b|^\W*auto-?generated\b/i;
const HEADER_BYTES = 1000;
const HEADER_LINES = 10;
/** Code that people write averages under 50 characters a line. */
const MINIFIED_AVERAGE_BYTES = 500;
/** A smaller file is cheap to review, so writing it on one line must not exempt it. */
const MIN_BUNDLE_BYTES = 20_000;
const LONG_LINE_CHARACTERS = 200;
const VIDEO_PACKET_BYTES = 188;
const VIDEO_SYNC_BYTE = 0x47;

function isBinary(path: string, content: Buffer): boolean {
  if (isUtf16(content)) return false;
  // Stray bytes in a comment do not stop code from running. Only video shares an extension with it.
  if (grammarOf(path)) {
    const isVideo = path.endsWith('.ts') && content[0] === VIDEO_SYNC_BYTE;
    return isVideo && content.subarray(0, VIDEO_PACKET_BYTES).includes(0) && !isUtf8(content);
  }
  if (BINARY_NAME.test(path)) return content.includes(0) || !isUtf8(content);
  return content.includes(0) && !isUtf8(content);
}

function hasLongLines(content: Buffer): boolean {
  let linesLeft = content.length / MINIFIED_AVERAGE_BYTES - 1;
  for (let at = content.indexOf(10); at >= 0 && linesLeft > 0; at = content.indexOf(10, at + 1)) {
    linesLeft -= 1;
  }
  return linesLeft > 0;
}

/** Most lines of code must be long, so one line of padding hides no readable file. */
function isMinified(path: string, content: Buffer): boolean {
  if (!MINIFIABLE_NAME.test(path)) return false;
  const isBundle = content.length >= MIN_BUNDLE_BYTES && hasLongLines(content);
  if (!MINIFIED_NAME.test(path) && !isBundle) return false;
  const lines = decode(content).split('\n');
  // A minifier may put all its code behind a licence, on the same line.
  const code = lines
    .map((line) => line.replace(/^\s*\/\*.*?\*\//, ''))
    .filter((line) => line.trim() !== '' && !COMMENT_LINE.test(line));
  return code.filter((line) => line.length > LONG_LINE_CHARACTERS).length > code.length / 2;
}

function hasGeneratedHeader(content: Buffer): boolean {
  const lines = decode(content.subarray(0, HEADER_BYTES)).split('\n', HEADER_LINES);
  return lines.some((line) => COMMENT_LINE.test(line) && GENERATED_NOTICE.test(line));
}

/** What a change cannot fake: the content itself, a lockfile's format and the base's marks. */
function judgeByFacts(path: string, content: Buffer, marks: Marks): string | undefined {
  if (isBinary(path, content)) return BINARY;
  if (LOCKFILE.test(posix.basename(path))) return 'a lockfile';
  if (marks.generated) return 'generated';
  if (marks.vendored) return 'vendored';
  return isMinified(path, content) ? 'minified' : undefined;
}

/** What a file says of itself, by its name or header. It counts only once it has been merged. */
function judgeByClaims(path: string, content: Buffer, marks: Marks): string | undefined {
  if (marks.vendored !== false && isVendored(path)) return 'vendored';
  if (MINIFIED_NAME.test(path)) return 'minified';
  return marks.generated !== false && hasGeneratedHeader(content) ? 'generated' : undefined;
}

/** A guess from the name alone, which decides nothing. */
export function isLikelySkipped({ path, status }: ChangedFile): boolean {
  return status === 'deleted' || BINARY_NAME.test(path) || LOCKFILE.test(posix.basename(path));
}

/** Why a file is not reviewed. One that could be reviewed on the base still is. */
export function findSkipReason(
  { path, oldPath = path }: Pick<ChangedFile, 'path' | 'oldPath'>,
  { base, head }: Partial<Record<Side, Buffer>>,
  marksOf: (path: string) => Marks,
): string | undefined {
  if (!head) return 'deleted';
  if (!base?.length) return judgeByFacts(path, head, marksOf(path));
  const judge = (name: string, content: Buffer): string | undefined =>
    judgeByFacts(name, content, marksOf(name)) ?? judgeByClaims(name, content, marksOf(name));
  const reason = judge(path, head);
  if (reason === BINARY && BINARY_NAME.test(path)) return reason;
  return reason && judge(oldPath, base) && reason;
}
