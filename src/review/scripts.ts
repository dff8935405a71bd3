import { posix } from 'node:path';
import { Lang } from '@ast-grep/napi';
import { Parser } from 'htmlparser2';

/** A stretch of a file that is written in one language. */
export interface Script {
  language: Lang;
  code: string;
  /** How many lines of the file lie before its first one. */
  lineOffset: number;
}

const LANGUAGES = new Map([
  ['js', Lang.JavaScript],
  ['mjs', Lang.JavaScript],
  ['cjs', Lang.JavaScript],
  ['jsx', Lang.JavaScript],
  ['ts', Lang.TypeScript],
  ['mts', Lang.TypeScript],
  ['cts', Lang.TypeScript],
  ['typescript', Lang.TypeScript],
  ['tsx', Lang.Tsx],
]);
const MARKUP_FILE = /\.(html?|vue|svelte)$/;
const COMPONENT_FILE = /\.(vue|svelte)$/;
/** Any other type marks data or a template, which does not run. */
const RUNNING_TYPE = /^(|module|(text|application)\/(javascript|ecmascript|babel|jsx))$/i;

export function isMarkupFile(path: string): boolean {
  return MARKUP_FILE.test(path);
}

function findInlineScripts(path: string, text: string): Script[] {
  const scripts: Script[] = [];
  let open: { language: Lang; start: number } | undefined;
  const parser = new Parser(
    {
      onopentag(name, { type = '', lang = 'js' }) {
        const language = LANGUAGES.get(lang);
        if (name !== 'script' || !language || !RUNNING_TYPE.test(type.trim())) return;
        open = { language, start: parser.endIndex + 1 };
      },
      onclosetag() {
        if (!open) return;
        const code = text.slice(open.start, parser.startIndex);
        const lineOffset = text.slice(0, open.start).split('\n').length - 1;
        if (code.trim() !== '') scripts.push({ language: open.language, code, lineOffset });
        open = undefined;
      },
    },
    { recognizeSelfClosing: COMPONENT_FILE.test(path) },
  );
  parser.end(text);
  return scripts;
}

/** The whole of a script file, or each `<script>` of a page or component. */
export function findScripts(path: string, text: string): Script[] {
  if (isMarkupFile(path)) return findInlineScripts(path, text);
  const language = LANGUAGES.get(posix.extname(path).slice(1));
  return language ? [{ language, code: text, lineOffset: 0 }] : [];
}
