import { isUtf8 } from 'node:buffer';
import type { ChangedFile } from '../change/change.ts';
import { isVendored } from '../config/paths.ts';
import { grammarOf } from './grammars.ts';

const LOCKFILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum|[^/]+\.lockb?)$/;
const MINIFIED_NAME = /[.-]min\.(m?js|css)$/;
const BINARY_NAME =
  /\.(png|jpe?g|gif|webp|avif|ico|woff2?|[ot]tf|eot|pdf|zip|gz|mp[34]|webm|ogg|wasm)$/i;
/** Code that people write averages under 50 characters a line. */
const MINIFIED_LINE_BYTES = 500;

/** Why a file is not reviewed, as far as its path and kind can tell. */
export function skipByPath({ path, kind }: ChangedFile): string | undefined {
  if (kind !== 'file') return `a ${kind}`;
  if (LOCKFILE.test(path)) return 'a lockfile';
  if (isVendored(path)) return 'vendored';
  if (MINIFIED_NAME.test(path)) return 'minified, going by its name';
  return BINARY_NAME.test(path) ? 'binary' : undefined;
}

function judgeContent(path: string, content: Buffer): string | undefined {
  // A NUL alone proves nothing: it is legal in a string or a comment.
  if (content.includes(0) && !isUtf8(content)) return 'binary';
  // Long lines in a page are mostly inline pictures, and say nothing of its scripts.
  if (grammarOf(path) === 'Html') return undefined;
  const lineCount = content.toString('latin1').split('\n').length;
  return content.length / lineCount > MINIFIED_LINE_BYTES ? 'minified' : undefined;
}

/** A file that could be reviewed on the base still is, so a change cannot exempt it by padding. */
export function skipByContent(path: string, head: Buffer, base?: Buffer): string | undefined {
  if (base && !judgeContent(path, base)) return undefined;
  return judgeContent(path, head);
}
