// The projects that bench/limits.js runs: the files of each side, and the command.

import sharp from 'sharp';
import { LIMITS, MEGABYTE } from '../../dist/report/limits.js';

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const lines = (count, make) => `${times(count, make).join('\n')}\n`;
const filesOf = (count, make) => Object.fromEntries(times(count, make));
const filled = (megabytes, fill) => Buffer.alloc(megabytes * MEGABYTE + 1, fill);
const statement = (index) => `export const value${index} = compute(${index});`;
const html = (body) => `<!doctype html><meta charset="utf-8"><title>Page</title>${body}`;

const review = (head, base) => ({ base, head, args: ['check', '--only', 'review'] });
const config = (text) => review({ '.lookgate/config.yml': text });
const scan = (body) => ({ head: { 'index.html': html(body) }, args: ['scan', 'index.html'] });

/** A site whose stylesheet changes, and so reaches every page. */
function restyle(pages) {
  const link = '<link rel="stylesheet" href="/site.css">';
  const files = pages.map((body, index) => [`${index || 'index'}.html`, html(link + body)]);
  return {
    base: { ...Object.fromEntries(files), 'site.css': 'h1 { color: #111 }\n' },
    head: { 'site.css': 'h1 { color: #036 }\n' },
    args: ['check', '--only', 'pages'],
  };
}

function squareOver(megapixels) {
  const side = Math.ceil(Math.sqrt(megapixels * 1e6)) + 1;
  const create = { width: side, height: side, channels: 3, background: '#fff' };
  return sharp({ create }).png({ compressionLevel: 1 }).toBuffer();
}

const aliasBomb = lines(12, (level) =>
  level ? `a${level}: &a${level} [${times(9, () => `*a${level - 1}`)}]` : 'a0: &a0 [x]',
);
const refusal = (name, exitCode, says, make) => ({ name, exitCode, says, make });

export const REFUSALS = [
  refusal('past changed files', 3, /limit is 50,000/, () =>
    review(filesOf(LIMITS.changedFiles + 1, (index) => [`${index % 100}/${index}.txt`, 'a\n'])),
  ),
  refusal('past diff lines', 3, /limit is 1,000,000/, () =>
    review({ 'data.txt': lines(LIMITS.diffLines + 1, String) }),
  ),
  refusal('past file size', 3, /limit of 50 MB/, () =>
    review({ 'data.csv': filled(LIMITS.fileMegabytes, 'a,b\n') }),
  ),
  refusal('past code size', 3, /limit of 5 MB/, () =>
    review({ 'app.js': filled(LIMITS.codeMegabytes, 'run(1, 2, 3);\n') }),
  ),
  refusal('ordinary video and lockfile', 0, /pass/i, () =>
    review({
      'film.mp4': filled(2 * LIMITS.fileMegabytes, Buffer.from([0, 255])),
      'yarn.lock': lines(300_000, (index) => `  version "1.0.${index}"`),
    }),
  ),
  refusal('past config size', 2, /limit of 1 MB/, () => config(filled(LIMITS.yamlMegabytes, '#'))),
  refusal('past config nesting', 2, /100 levels/, () => config(`pages: ${'['.repeat(100_000)}`)),
  refusal('past config keys', 2, /5,000 keys/, () => config(lines(50_000, (at) => `k${at}: 1`))),
  refusal('past config aliases', 2, /aliases repeat/, () => config(aliasBomb)),
  refusal('past elements', 3, /50,000 elements/, () => scan('<b>a</b>'.repeat(LIMITS.elements))),
  refusal('past page height', 3, /1,000,000 px/, () =>
    scan(`<h1 style="height: ${LIMITS.pageHeightPx + 1}px">Tall</h1>`),
  ),
  refusal('past design pixels', 2, /100 megapixels/, async () => ({
    head: { 'design.png': await squareOver(LIMITS.designMegapixels), 'a.html': html('<h1>A</h1>') },
    args: ['compare', 'design.png', 'a.html'],
  })),
];

const everyOther = (count, line) => lines(2 * count, (at) => (at % 2 ? line(at) : statement(at)));

export const GROWTH = [
  { name: 'grow diff lines', usual: 5000, make: (n) => review({ 'a.js': lines(n, statement) }) },
  {
    name: 'grow files',
    usual: 300,
    make: (n) => review(filesOf(n, (index) => [`src/${index}.js`, `${statement(index)}\n`])),
  },
  {
    name: 'grow findings',
    usual: 500,
    make: (n) =>
      review({ 'a.js': everyOther(n, () => 'debugger;') }, { 'a.js': everyOther(n, () => '') }),
  },
  {
    name: 'grow elements',
    usual: 1000,
    make: (n) => restyle([`<h1>Words</h1>${lines(n, (index) => `<span>w${index}</span>`)}`]),
  },
  {
    name: 'grow page height',
    usual: 3000,
    make: (px) => restyle([lines(px / 500, () => '<h1 style="height: 500px; margin: 0">A</h1>')]),
  },
  { name: 'grow pages', usual: 2, make: (n) => restyle(times(n, (at) => `<h1>Page ${at}</h1>`)) },
];
