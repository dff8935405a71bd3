import { expect, test } from 'vitest';
import { checkChange, page } from '../support/pages.ts';

const logo = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><circle cx="20" cy="20" r="15" fill="${fill}"/></svg>`;
const shop = ({ colour = '#000', words = 'Mugs', fill = 'red', badge = '', intro = '' }) => ({
  'index.html': page(
    `${intro}<h1>Shop</h1><p class="range">${words}</p><div style="margin: 40px 0"><img class="logo" src="logo.svg"></div>${badge}`,
    `h1 { color: ${colour} }`,
  ),
  'logo.svg': logo(fill),
});
const badge = (colour) => `<div class="badge" style="background: ${colour}">Sale</div>`;

async function fingerprints(head) {
  const { findings } = await checkChange(shop({}), shop(head));
  return new Map(findings.map(({ id, fingerprint }) => [id, fingerprint]));
}

test('a fingerprint outlasts other edits, and not another change of the same element', async () => {
  const change = { colour: '#036', words: 'Bowls', fill: 'blue', badge: badge('#fee') };
  const first = await fingerprints(change);
  const moved = await fingerprints({ ...change, intro: '<aside>Closed on Sundays</aside>' });
  const other = await fingerprints({
    colour: '#063',
    words: 'Vases',
    fill: 'green',
    badge: badge('#eef'),
  });
  expect([first.size, moved.size]).toEqual([4, 5]);
  expect([...other.keys()]).toEqual([...first.keys()]);
  for (const [id, fingerprint] of first) {
    expect(fingerprint).toMatch(/^[\da-f]{16}$/);
    expect(moved.get(id)).toBe(fingerprint);
    expect(other.get(id)).not.toBe(fingerprint);
  }
});

test('a picture that is swapped beside an approved change ends the approval', async () => {
  const card = (padding, fill) => ({
    'index.html': page(`<div class="card" style="padding: ${padding}"><img src="logo.svg"></div>`),
    'logo.svg': logo(fill),
  });
  const approved = await checkChange(card('4px', 'red'), card('20px', 'red'));
  const swapped = await checkChange(card('4px', 'red'), card('20px', 'blue'));
  expect(swapped.findings.map(({ id }) => id)).toEqual([approved.findings[0].id]);
  expect(swapped.findings[0].fingerprint).not.toBe(approved.findings[0].fingerprint);
});
