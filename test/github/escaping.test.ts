import fc from 'fast-check';
import { Parser } from 'htmlparser2';
import { expect, test } from 'vitest';
import { recordOf } from '../../src/github/run-record.ts';
import { standingOf } from '../../src/github/standing.ts';
import { formatSummary } from '../../src/github/text/summary.ts';
import { page, report, view } from '../output/reports.ts';
import { at, onLine, openShop, overflow, shown } from './support.ts';

const WEB = 'https://example.com/acme/shop';
const PIECES = [
  ...['@acme/everyone', '#12', '![x](https://example.org/x.png)', '<img src=//example.org/x>'],
  ...['```', '`', '</details>', '<!--', '\n', '\n\n', '\r', ' ', '\\', '](', ')', '!', '&#64;a'],
  ...['https://example.org', '::error::x', '/lookgate approve', '[^1]', '|', '# ', '- ', '$$'],
];

function findingsWith(text) {
  const views = [
    view({ route: text, selector: text, variant: text, image: 'images/3f9a1c07.png' }),
  ];
  const fields = { message: text, advice: text, rule: text, views };
  return [
    overflow({ ...fields, location: at(1, text) }),
    onLine(2, { ...fields, severity: 'warning' }),
    onLine(3, fields),
  ];
}

/** The tags and addresses of a rendered comment, and its text outside code. */
function anatomyOf(markdown) {
  const found = { tags: [], addresses: [], text: '' };
  let codeDepth = 0;
  new Parser({
    onopentag(tag, { href, src }) {
      if (tag === 'code') codeDepth++;
      else if (tag !== 'a') found.tags.push(tag);
      if (href ?? src) found.addresses.push(href ?? src);
    },
    onclosetag(tag) {
      if (tag === 'code') codeDepth--;
    },
    ontext(text) {
      if (codeDepth === 0) found.text += text;
    },
  }).end(shown(markdown));
  return found;
}

function summaryWith(text) {
  const head = 'b'.repeat(40);
  const coverage = [page(text, 'failed', text), page(`/${text}`, 'skipped', text)];
  const record = recordOf(report(findingsWith(text), coverage), { head });
  record.pictures = { 'images/3f9a1c07.png': `${WEB}/a.png` };
  const decisions = [{ act: 'override', by: 'admin', reason: text, head, sights: [] }];
  return formatSummary(standingOf(record, { decisions, head }), { webUrl: WEB });
}

test("no text changes the summary's markup, mentions anybody or loads anything", () => {
  const plain = anatomyOf(summaryWith('words'));
  const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 8 }).map((p) => `${p.join('')}x`);
  const property = fc.property(texts, (text) => {
    const found = anatomyOf(summaryWith(text));
    expect(found.tags).toEqual(plain.tags);
    expect(found.addresses.filter((address) => !address.startsWith(WEB))).toEqual([]);
    expect(found.text).not.toMatch(/@|#\d/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('inline comments and answers keep text as text too', async () => {
  const shop = await openShop();
  const text = PIECES.join('');
  await shop.publish(findingsWith(text));
  const answer = await shop.say(
    'writer',
    `/lookgate dismiss 00000003 ${PIECES.slice(0, 4).join(' ')}`,
  );
  const bodies = [answer, ...shop.threads().map(({ comments }) => comments[0].body)];
  expect(bodies).toHaveLength(3);
  for (const found of bodies.map(anatomyOf)) {
    expect(found.text).not.toMatch(/@|#\d/);
    expect(found.addresses.filter((address) => !address.startsWith(shop.hub.url))).toEqual([]);
  }
});
