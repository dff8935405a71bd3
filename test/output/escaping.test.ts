import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { marked } from 'marked';
import { expect, test } from 'vitest';
import { formatHtml } from '../../src/output/html.ts';
import { formatJson } from '../../src/output/json.ts';
import { formatMarkdown } from '../../src/output/markdown.ts';
import { plainLine, withoutWorkflowCommands } from '../../src/output/plain.ts';
import { formatSarif } from '../../src/output/sarif.ts';
import { formatText } from '../../src/output/text.ts';
import type { Report } from '../../src/report/schema.ts';
import { finding, page, report, view } from './reports.ts';

const SYNTAX = [
  ...'`*_~|\\&"\'<>[]()#!-+=$: \t\n\r\0\b\u001b\u009b\u202e\u2028\ud800',
  ...['<script>', '</title>', '<img src=x onerror=y>', '<!--', '&amp;', '```', '---', '1. '],
  ...['[a](b)', '![a](b)', '@someone', '#12', 'https://a.example', 'www.a.example', ':smile:'],
  ...['javascript:', '//a.example/', '\u001b[2J', '\n::error::', '    ', 'word'],
];

const usersText = fc
  .array(fc.oneof(fc.constantFrom(...SYNTAX), fc.string({ unit: 'binary', maxLength: 2 })), {
    minLength: 1,
  })
  .map((parts) => parts.join(''))
  .filter((text) => plainLine(text).trim() !== '');

function forAnyText(check: (text: string) => void): void {
  fc.assert(fc.property(usersText, check), { seed: 1, numRuns: 500 });
}

/** A Report that holds `text` wherever a user's text can be. */
function reportOf(text: string): Report {
  const views = [view({ route: text, selector: text, variant: text, image: text })];
  const location = { path: text, line: 1, endLine: 1 };
  return report(
    [
      finding({ id: text, rule: text, message: text, advice: text, location, views }),
      finding({ id: `${text}2`, rule: text, message: text, status: 'existing' }),
    ],
    [page(text, 'failed', text), page(text, 'skipped', text), page(text, 'checked', text)],
  );
}

function readHtml(html: string): { structure: string[]; urls: string[]; text: string } {
  const read = { structure: [] as string[], urls: [] as string[], text: '' };
  const parser = new Parser({
    onopentag(name, attributes) {
      read.structure.push([name, ...Object.keys(attributes)].join(' '));
      if (name === 'a' || name === 'img') read.urls.push(attributes.href ?? attributes.src ?? '');
    },
    oncomment: () => read.structure.push('comment'),
    ontext(text) {
      read.text += text;
    },
  });
  parser.end(html);
  return read;
}

function words(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

const UNSAFE = /(?!\n)[\p{Cc}\u202e]/u;

test('text has no control character, and no line that a user added', () => {
  const lines = formatText(reportOf('x')).split('\n').length;
  forAnyText((text) => {
    const output = formatText(reportOf(text), { folder: text });
    expect(output).not.toMatch(UNSAFE);
    expect(output.split('\n')).toHaveLength(lines + 1);
  });
});

test('JSON keeps the text exactly, and prints no control character', () => {
  forAnyText((text) => {
    const output = formatJson(reportOf(text));
    expect(JSON.parse(output)).toEqual(reportOf(text));
    expect(output).not.toMatch(/(?!\n)\p{Cc}/u);
  });
});

test('HTML shows the text, and gains no element, attribute or outside address', () => {
  const { structure } = readHtml(formatHtml(reportOf('x')));
  forAnyText((text) => {
    const read = readHtml(formatHtml(reportOf(text)));
    expect(read.structure).toEqual(structure);
    expect(words(read.text)).toContain(words(plainLine(text)));
    for (const url of read.urls) {
      expect(new URL(url, 'https://report.example/').origin).toBe('https://report.example');
    }
  });
});

test('Markdown shows the text, and gains no markup or mention', () => {
  const render = (text: string) => marked.parse(formatMarkdown(reportOf(text)), { async: false });
  const structureOf = (html: string) => readHtml(html).structure.filter((tag) => tag !== 'code');
  const structure = structureOf(render('x'));
  forAnyText((text) => {
    const html = render(text);
    expect(structureOf(html)).toEqual(structure);
    expect(words(readHtml(html).text)).toContain(`To fix: ${words(plainLine(text))}`);
    expect(html.replace(/<code>.*?<\/code>/gs, '')).not.toContain('@');
  });
});

test('SARIF has no embedded link, and only relative file addresses', () => {
  forAnyText((text) => {
    const [result] = JSON.parse(formatSarif(reportOf(text))).runs[0].results;
    expect(result.message.text.replace(/\\./g, '')).not.toMatch(/[[\]]/);
    expect(result.locations[0].physicalLocation.artifactLocation.uri).toMatch(
      /^(?!\/)[\w.!~*'%/-]*$/,
    );
  });
});

test('a log has no workflow command, and gains nothing but spaces', () => {
  const piece = fc.constantFrom(...':#[ \t\n\r\u0085\u00a0\u200b\ufeffa', '::', '##[', 'error');
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    const text = pieces.join('');
    const log = withoutWorkflowCommands(text);
    // As the runner reads it: .NET's white space includes U+0085.
    for (const line of log.replace(/\p{Cf}/gu, '').split(/[\r\n]/)) {
      expect(line).not.toMatch(/^[\s\u0085]*::|##\[/);
    }
    expect(log.replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
