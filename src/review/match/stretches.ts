import { type Grammar, grammarOf } from '../grammars.ts';

/** A part of a file that is written in one language. */
export interface Stretch {
  grammar: Grammar;
  code: string;
  /** How many characters of the file lie before it. */
  offset: number;
}

const COMPONENT_FILE = /\.(vue|svelte)$/;
/** Any other type marks data or a template, which does not run. */
const RUNNING_TYPE = /^(|module|(text|application)\/(javascript|ecmascript|babel|jsx))$/i;

function grammarOfElement(name: string, attributes: Record<string, string>): Grammar | undefined {
  const { type = '', lang } = attributes;
  if (name === 'style') return !lang || lang === 'css' || lang === 'postcss' ? 'Css' : undefined;
  if (name !== 'script' || !RUNNING_TYPE.test(type.trim())) return undefined;
  return lang === 'typescript' ? 'TypeScript' : grammarOf(`script.${lang || 'js'}`);
}

async function findEmbedded(path: string, text: string): Promise<Stretch[]> {
  const { Parser } = await import('htmlparser2');
  const stretches: Stretch[] = [];
  let open: Omit<Stretch, 'code'> | undefined;
  const parser = new Parser(
    {
      onopentag(name, attributes) {
        const grammar = grammarOfElement(name, attributes);
        if (grammar) open = { grammar, offset: parser.endIndex + 1 };
      },
      onclosetag() {
        if (!open) return;
        const code = text.slice(open.offset, parser.startIndex);
        if (code.trim() !== '') stretches.push({ ...open, code });
        open = undefined;
      },
    },
    { recognizeSelfClosing: COMPONENT_FILE.test(path) },
  );
  parser.end(text);
  return stretches;
}

/** The whole file, and each `<script>` and `<style>` of a page or component. */
export async function findStretches(path: string, text: string): Promise<Stretch[]> {
  const grammar = grammarOf(path);
  if (!grammar) return [];
  const embedded = grammar === 'Html' ? await findEmbedded(path, text) : [];
  return [{ grammar, code: text, offset: 0 }, ...embedded];
}
