// Finds where an element is written, in a page that is served as it is.

import { Parser } from 'htmlparser2';
import type { ElementFact } from '../../browser/facts.ts';
import { type Box, memoise } from '../../browser/scene.ts';
import type { Splice } from '../../probe/blame/difference.ts';
import type { Case, PageFile } from './remedy.ts';

export interface Tag {
  file: PageFile;
  name: string;
  attributes: Record<string, string>;
  /** Offsets of its `<`, of the end of its start tag, and of the end of its end tag. */
  start: number;
  end: number;
  close: number;
}

const tagsIn = memoise((file: PageFile): Tag[] => {
  const tags: Tag[] = [];
  const open: Tag[] = [];
  const parser = new Parser({
    onopentag(name, attributes) {
      const [start, end] = [parser.startIndex, parser.endIndex + 1];
      const tag = { file, name, attributes, start, end, close: end };
      tags.push(tag);
      open.push(tag);
    },
    onclosetag(_, isImplied) {
      const tag = open.pop();
      if (tag && !isImplied) tag.close = parser.endIndex + 1;
    },
  });
  parser.end(file.text);
  return tags;
});

const classesOf = ({ attributes }: Tag): string[] => attributes.class?.match(/\S+/g) ?? [];

/** Undefined if a script made the element, or one like it. */
export function tagOf(box: Box, { files, head }: Case): Tag | undefined {
  const file = files.find(({ type }) => type === 'Document');
  if (!file) return undefined;
  const { tag, id, classes } = box.element;
  const named = tagsIn(file).filter(
    ({ name, attributes }) => name === tag && (attributes.id ?? '') === id,
  );
  // A script may have added classes.
  if (id) return named.length === 1 ? named[0] : undefined;
  const written = named.filter((one) => String(classesOf(one)) === String(classes));
  const isAlike = (other: ElementFact): boolean =>
    other.tag === tag && !other.id && String(other.classes) === String(classes);
  const shown = head.elements.filter(isAlike);
  if (written.length === shown.length) return written[shown.indexOf(box.element)];
  const styled = written.filter(({ attributes }) => attributes.style);
  const same = styled.filter(({ attributes }) => attributes.style === box.element.attributes.style);
  return same.length === 1 ? same[0] : undefined;
}

/** Gives an attribute another value, from its present one as that is written. */
export function setAttribute(tag: Tag, name: string, change: (value: string) => string): Splice {
  const text = tag.file.text.slice(tag.start, tag.end);
  const match = new RegExp(String.raw`(\s${name}\s*=\s*)("[^"]*"|'[^']*'|[^\s>]+)`, 'i').exec(text);
  if (!match) {
    const end = tag.start + text.search(/\s*\/?>$/);
    return { start: end, end, text: ` ${name}="${change('')}"` };
  }
  const [, lead = '', written = ''] = match;
  const quote = /^["']/.exec(written)?.[0];
  const value = change(quote ? written.slice(1, -1) : written);
  const start = tag.start + match.index + lead.length;
  return { start, end: start + written.length, text: `${quote ?? '"'}${value}${quote ?? '"'}` };
}
