// The words and elements of markup and of posters, which a fix leaves as they are.

import { parseDocument } from 'yaml';
import { z } from 'zod';
import { withoutJsonComments } from '../../config/json.ts';
import { squeeze, withoutLeaks, wordsOf } from './pairing.ts';
import {
  countOf,
  type EditedFile,
  excerpt,
  isScript,
  isStyleSheet,
  minus,
  withoutComments,
} from './source.ts';

const CONTENT_TAGS =
  'img|svg|image|video|audio|iframe|canvas|table|a|button|input|select|textarea|form';

const wordedSchema = z.looseObject({
  canvas: z.unknown(),
  elements: z.array(z.looseObject({ type: z.string(), content: z.coerce.string().default('') })),
});

type Worded = z.infer<typeof wordedSchema>;

/** A poster's spec, valid or not. */
export function readSpec(path: string, text: string): Worded | undefined {
  if (!/\.(json|ya?ml)$/i.test(path)) return undefined;
  const document = parseDocument(withoutJsonComments(text));
  return document.errors.length > 0 ? undefined : wordedSchema.safeParse(document.toJS()).data;
}

function findCutPoster(path: string, head: Worded, fixed: Worded | undefined): string | undefined {
  const has = fixed?.elements ?? [];
  if (has.length < head.elements.length) {
    return `it deletes content: the poster ${path} has ${has.length} of its ${head.elements.length} elements`;
  }
  const keeps = (content: string, now: string): boolean => {
    const meant = withoutLeaks(content);
    if (meant === content) return squeeze(now) === squeeze(content);
    return minus(wordsOf(meant), wordsOf(now)).length === 0;
  };
  const cut = head.elements.find(({ content }) => !has.some((now) => keeps(content, now.content)));
  return (
    cut &&
    `it changes the words of the poster ${path}: the ${cut.type} ${excerpt(cut.content)} must keep its ${cut.content.length} characters. Change sizes and colours only`
  );
}

function markupOf(text: string): string {
  return text.replace(/<!--[\s\S]*?-->|<(script|style)\b[\s\S]*?<\/\1>/gi, '');
}

function textsIn(path: string, text: string): string[] {
  const markup = markupOf(isScript(path) ? withoutComments(text) : text)
    .replace(/<wbr\s*\/?>|&shy;/gi, '')
    .replace(/&#?\w+;/g, ' ');
  // In a script, `>` and `<` also compare.
  const between = isScript(path) ? /(?<![=\s])>([^<>{}=;()]+)(?=<\/?\w)/g : />([^<>]+)(?=<)/g;
  return [...markup.matchAll(between)].map(([, words = '']) =>
    withoutLeaks(words).replace(/\{.*?\}/g, ' '),
  );
}

/** Over all files together, since content may move from one to another. */
export function findLostContent(files: EditedFile[], mayReword: boolean): string | undefined {
  for (const { path, head, fixed } of files) {
    const spec = readSpec(path, head);
    const reason = spec && findCutPoster(path, spec, readSpec(path, fixed));
    if (reason) return reason;
  }
  const pages = files.filter(({ path }) => !isStyleSheet(path));
  const paths = pages.map(({ path }) => path).join(', ');
  for (const tag of CONTENT_TAGS.split('|')) {
    const [had = 0, has = 0] = (['head', 'fixed'] as const).map((side) =>
      countOf(new RegExp(`<${tag}[\\s>]`, 'i'), pages.map((page) => markupOf(page[side])).join()),
    );
    if (has < had)
      return `it deletes content: ${has} of ${had} <${tag}> elements are left in ${paths}`;
  }
  if (mayReword) return undefined;
  const [had = [], has = []] = (['head', 'fixed'] as const).map((side) =>
    pages.flatMap((page) => textsIn(page.path, page[side]).flatMap(wordsOf)),
  );
  const lost = minus(had, has);
  if (lost.length === 0) return undefined;
  return `it deletes content: ${lost.length} of ${had.length} words are gone from ${paths}, such as ${excerpt(lost.join(' '))}`;
}
