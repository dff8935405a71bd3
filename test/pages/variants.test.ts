import { expect, test } from 'vitest';
import { page, scanFiles } from '../support/pages.ts';

test('a page with dark styles is checked in dark unasked', async () => {
  const css =
    'p { color: #222 } @media (prefers-color-scheme: dark) { body { background: #181818 } }';
  const { findings } = await scanFiles({ 'index.html': page('<p>Shop</p>', css) });
  expect(findings).toMatchObject([
    {
      rule: 'low-contrast',
      severity: 'error',
      views: [{ variant: 'dark', widths: [[320, 1400]] }],
    },
  ]);
});

test('a variant sets the device, colour scheme, locale, storage, cookies and query', async () => {
  const script = `console.error([devicePixelRatio, matchMedia('(pointer: coarse)').matches,
    matchMedia('(prefers-color-scheme: dark)').matches, navigator.language, localStorage.plan,
    document.cookie, location.search.slice(1), new Date().getTimezoneOffset()].join(' '))`;
  const config = `variants:
  - name: member
    device: { touch: true, pixelRatio: 2 }
    colorScheme: dark
    locale: de-DE
    storage: { plan: pro }
    cookies: { seen: yes }
    query: { tab: two }`;
  const { findings } = await scanFiles(
    { 'index.html': page(`<p>Shop</p><script>${script}</script>`), '.lookgate/config.yml': config },
    [375, 375],
  );
  const byVariant = findings.map(({ views, message }) => [
    views[0].variant ?? 'none',
    message.split(': ')[1],
  ]);
  expect(Object.fromEntries(byVariant)).toEqual({
    none: '1 false false en-US 0',
    member: '2 true true de-DE pro seen=yes tab=two 0',
  });
});
