import { Parser } from 'htmlparser2';

/** What an HTML file's text says about whether it is a page, and from where it is served. */
export interface Markup {
  /** It has a doctype, or an element that only a whole document has. */
  isDocument: boolean;
  /** It has text, media or a script: something that could show. */
  hasContent: boolean;
  redirects: boolean;
  title: string;
  /** It has syntax that only a server or a site generator understands. */
  hasTemplateSyntax: boolean;
  /** It has `{{ }}`, which a server may fill in, or a script in the page. */
  hasPlaceholders: boolean;
  hasImportMap: boolean;
  /** These four hold references to the site's own files, as written. */
  code: string[];
  modules: string[];
  images: string[];
  links: string[];
  inlineModules: string[];
}

type Attributes = Record<string, string>;

const DOCUMENT_TAGS = new Set(['html', 'head', 'body']);
const CONTENT_TAGS = new Set(
  'script img svg canvas video audio iframe object embed input button frameset'.split(' '),
);
/** A page may show or carry template syntax in these without being a template. */
const LITERAL_TAGS = new Set('script style pre code textarea template noscript'.split(' '));
const TEMPLATE_SYNTAX = /\{%|<%|<\?(php|=)|@@include|\{\{-?\s*([#>]|(define|template|block)\s+")/;
const TEMPLATED_ADDRESS = /\{\{|\$\{|%[A-Z_]{3,}%/;
const FRONT_MATTER = /^---\r?\n/;
const OUTSIDE_ADDRESS = /^([a-z][a-z\d+.-]*:|\/\/|#)/i;

function addReference(list: string[], address = ''): void {
  const trimmed = address.trim();
  if (trimmed !== '' && !OUTSIDE_ADDRESS.test(trimmed)) list.push(trimmed);
}

function readTag(markup: Markup, name: string, attributes: Attributes): void {
  const { src, href, type, rel = '' } = attributes;
  if (DOCUMENT_TAGS.has(name)) markup.isDocument = true;
  if (CONTENT_TAGS.has(name)) markup.hasContent = true;
  if (attributes['http-equiv']?.toLowerCase() === 'refresh') {
    markup.redirects ||= /^\s*0\s*[;,]/.test(attributes.content ?? '');
  }
  if (name === 'script') {
    addReference(markup.code, src);
    if (type === 'module') addReference(markup.modules, src);
    if (type === 'importmap') markup.hasImportMap = true;
  }
  if (name === 'link' && /\bstylesheet\b/i.test(rel)) addReference(markup.code, href);
  if (name === 'img') addReference(markup.images, src);
  if (name === 'a') addReference(markup.links, href);
  if (name === 'iframe') addReference(markup.links, src);
}

function isTemplatedTag(name: string, attributes: Attributes): boolean {
  // The browser fetches these before any script could fill them in.
  const isFetched = name === 'script' || name === 'link';
  if (isFetched && TEMPLATED_ADDRESS.test(attributes.src ?? attributes.href ?? '')) return true;
  if ('xmlns:th' in attributes) return true;
  return TEMPLATE_SYNTAX.test(attributes.src ?? attributes.href ?? '');
}

export function readMarkup(html: string): Markup {
  const markup: Markup = {
    isDocument: false,
    hasContent: false,
    redirects: false,
    title: '',
    hasTemplateSyntax: FRONT_MATTER.test(html),
    hasPlaceholders: false,
    hasImportMap: false,
    code: [],
    modules: [],
    images: [],
    links: [],
    inlineModules: [],
  };
  const open: { name: string; attributes: Attributes }[] = [];
  const isLiteral = (): boolean => open.some(({ name }) => LITERAL_TAGS.has(name));
  let prose = '';
  const handlers = {
    onprocessinginstruction(name: string, data: string): void {
      if (name.toLowerCase() === '!doctype') markup.isDocument = true;
      else if (!isLiteral() && TEMPLATE_SYNTAX.test(`<${data}`)) markup.hasTemplateSyntax = true;
    },
    oncomment(data: string): void {
      // HTML reads `<?php ... ?>` as a comment.
      if (!isLiteral() && /^\?(php|=)/.test(data)) markup.hasTemplateSyntax = true;
    },
    onopentag(name: string, attributes: Attributes): void {
      if (!isLiteral() && isTemplatedTag(name, attributes)) markup.hasTemplateSyntax = true;
      readTag(markup, name, attributes);
      open.push({ name, attributes });
    },
    onclosetag(): void {
      open.pop();
    },
    ontext(text: string): void {
      const parent = open.at(-1);
      if (parent?.name === 'script' && parent.attributes.type === 'module') {
        markup.inlineModules.push(text);
      }
      if (!isLiteral()) prose += text;
      if (parent?.name === 'title') markup.title += text;
      else if (text.trim() !== '' && !/^(style|noscript)$/.test(parent?.name ?? '')) {
        markup.hasContent = true;
      }
    },
  };
  // Entities stay as written: `&lt;%` is text about a template, not a template.
  new Parser(handlers, { decodeEntities: false }).end(html);
  markup.hasTemplateSyntax ||= TEMPLATE_SYNTAX.test(prose);
  markup.hasPlaceholders = prose.includes('{{');
  return markup;
}
