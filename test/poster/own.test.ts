import { afterAll, expect, test } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { openOwnPosters } from '../../src/poster/own/draw.ts';
import { createFolder } from '../support/repo.ts';

const posters = openOwnPosters(configSchema.parse({}));
afterAll(() => posters.close());

function draw(path: string, source: string): ReturnType<typeof posters.draw> {
  const projectRoot = createFolder({ [path]: source, 'ink.css': 'text { fill: #fff }' });
  return posters.draw({
    projectRoot,
    path,
    name: 'card',
    out: createFolder({ 'images/.keep': '' }),
  });
}

const svg = (content: string, size = 'viewBox="0 0 600 300"'): string =>
  `<?xml version="1.0"?><?xml-stylesheet href="ink.css"?>
<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="sans-serif" font-size="40">
<rect width="600" height="300" fill="#123"/>${content}</svg>`;

const html = (content: string): string => `<!doctype html><meta charset="utf-8">
<body style="display: flex; justify-content: center; padding: 40px; background: #888">
<div style="position: relative; width: 600px; height: 300px; background: #fff; font: 40px sans-serif">${content}</div>`;

test.each([
  [
    'two lines',
    '<text x="20" y="60">Spring <tspan font-weight="bold">tea</tspan><tspan x="20" dy="48">is here</tspan></text>',
    [],
  ],
  [
    'a shadow',
    '<text x="26" y="66" style="fill: #000">Spring tea</text><text x="20" y="60">Spring tea</text>',
    [],
  ],
  [
    'a turned ribbon',
    '<g transform="rotate(45 560 40)"><text x="500" y="50">Sale</text></g><text x="300" y="120">Spring tea</text>',
    [],
  ],
  [
    'unused text',
    '<defs><text x="900" y="60">Later</text></defs><text x="20" y="60">Now</text>',
    [],
  ],
  ['text past the edge', '<text x="480" y="60">Spring tea</text>', ['clipped']],
  [
    'a shape on text',
    '<text x="20" y="60">Spring tea</text><rect x="120" width="200" height="99" fill="#012"/>',
    ['overlap'],
  ],
  [
    'a clip path that cuts text',
    '<clipPath id="c"><rect width="120" height="99"/></clipPath><g clip-path="url(#c)"><text x="20" y="60">Spring tea</text></g>',
    ['overlap'],
  ],
  [
    'a line through a price',
    '<text x="20" y="60">Was 20</text><path d="M20 46h140" stroke="red" stroke-width="4"/>',
    [],
  ],
  ['text off the canvas', '<text x="20" y="400">Spring tea</text>', ['clipped']],
  [
    'text on text',
    '<text x="20" y="60">Spring tea</text><text x="90" y="66">Now 20</text>',
    ['overlap'],
  ],
  [
    'text on a pale shape',
    '<rect width="300" height="99" fill="#eee"/><text x="20" y="60">Spring tea</text>',
    ['low-contrast'],
  ],
  ['a character that no font has', '<text x="20" y="60">Tea \u{10FFFD}</text>', ['missing-glyph']],
  ['a missing picture', '<image href="gone.png" width="90" height="90"/>', ['request-failed']],
])('an SVG with %s', async (_, content, rules) => {
  const { poster, findings } = await draw('card.svg', svg(content));
  expect(poster).toMatchObject({ canvas: { width: 600, height: 300 } });
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test.each([
  ['text that fits', 'Spring tea', []],
  [
    'text below the card',
    '<p style="position: absolute; top: 250px">Spring tea</p>',
    ['error clipped'],
  ],
  [
    'text that a box cuts',
    '<div style="height: 24px; overflow: hidden">Spring tea</div>',
    ['error clipped'],
  ],
  [
    'an ellipsis',
    '<div style="width: 99px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">Spring tea</div>',
    ['warning clipped'],
  ],
])('an HTML card with %s', async (_, content, found) => {
  const { poster, findings } = await draw('card.html', html(content));
  expect(poster).toMatchObject({ canvas: { width: 600, height: 300 } });
  expect(findings.map(({ severity, rule }) => `${severity} ${rule}`)).toEqual(found);
});

test.each([
  ['card.html', '<meta name="viewport" content="width=800, height=418"><h1>Tea</h1>', 800, 418],
  ['card.svg', svg('', 'width="1200" viewBox="0 0 600 300"'), 1200, 600],
])('%s states its size', async (path, source, width, height) => {
  expect((await draw(path, source)).poster.canvas).toEqual({ width, height });
});

test.each([
  ['card.html', '<h1>Tea</h1><p>is here</p>', 'no fixed size'],
  ['card.svg', svg('<text>Tea & cake</text>'), 'not valid SVG'],
  ['card.svg', svg('', 'width="9000" height="300"'), '9000 × 300 px'],
])('%s that cannot be drawn fails with the cause', async (path, source, cause) => {
  const { poster, coverage } = await draw(path, source);
  expect(poster.status).toBe('failed');
  expect(coverage).toMatchObject({ state: 'failed', reason: expect.stringContaining(cause) });
});

test('a short text in a script that the machine may lack is drawn, and not an empty box', async () => {
  const { poster, findings } = await draw('card.html', html('봄'));
  expect(findings).toEqual([]);
  expect(poster.elements[0]?.box.width).toBeGreaterThan(34);
});
