import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { marked, type Token } from 'marked';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CHECK_IDS, PAGE_RULES } from '../../src/checks/ids.ts';
import { configSchema } from '../../src/config/schema.ts';
import { PACKAGE_ROOT } from '../../src/report/package-root.ts';

const PAGES = globSync('docs/*.md', { cwd: PACKAGE_ROOT });
const ALL = [...PAGES, ...globSync(['*.md', 'bench/README.md'], { cwd: PACKAGE_ROOT })];

const read = (path: string): string => readFileSync(join(PACKAGE_ROOT, path), 'utf8');

function tokensOf(path: string): Token[] {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(read(path)), (token) => void tokens.push(token));
  return tokens;
}

/** As GitHub makes them. */
function anchorsOf(path: string): string[] {
  return tokensOf(path)
    .flatMap((token) => (token.type === 'heading' ? token.text.toLowerCase() : []))
    .map((heading) => heading.replace(/[^\p{L}\d _-]/gu, '').replaceAll(' ', '-'));
}

function linksOf(path: string): { file: string; anchor?: string }[] {
  return tokensOf(path)
    .flatMap((token): string[] => {
      if (token.type === 'link' || token.type === 'image') return [token.href];
      return token.type === 'html' ? (token.raw.match(/(?<= src=")[^"]+/g) ?? []) : [];
    })
    .filter((href) => !URL.canParse(href))
    .map((href) => {
      const [file, anchor] = href.split('#');
      return { file: file ? join(dirname(path), file) : path, anchor };
    });
}

test('every link leads to a file, and to a heading in it', () => {
  const broken = ALL.flatMap((path) =>
    linksOf(path)
      .filter(({ file, anchor }) => {
        if (!existsSync(join(PACKAGE_ROOT, file))) return true;
        return anchor !== undefined && !anchorsOf(file).includes(anchor);
      })
      .map((link) => ({ path, ...link })),
  );
  expect(broken).toEqual([]);
});

test('the README lists every page', () => {
  const listed = linksOf('README.md').map(({ file }) => file);
  expect(PAGES.filter((path) => !listed.includes(path))).toEqual([]);
});

test('every rule for pages and posters is described', () => {
  const text = read('docs/checks.md') + read('docs/posters.md');
  expect(PAGE_RULES.filter((id) => !text.includes(`\`${id}\``))).toEqual([]);
  expect(anchorsOf('docs/checks.md')).toEqual(expect.arrayContaining([...CHECK_IDS]));
});

test('every example of a config is valid', () => {
  const examples = ALL.flatMap(tokensOf)
    .flatMap((token) => (token.type === 'code' && token.lang === 'yaml' ? token.text : []))
    .filter((text) => {
      const firstKey = /^\w+(?=:)/.exec(text)?.[0] ?? '';
      // Other formats have a version too.
      return firstKey !== 'version' && firstKey in configSchema.shape;
    });
  expect(examples.length).toBeGreaterThan(20);
  for (const text of examples) expect(configSchema.safeParse(parse(text)).error, text).toBeFalsy();
});
