import { expect, test } from 'vitest';
import { belowFold, expectRule, TITLE } from './cases.ts';

test('finds the site’s own files that fail', async () => {
  const messages = await expectRule('request-failed', {
    files: { 'stock.json': '{}', '.lookgate/config.yml': 'network: { block: [cdn.example.test] }' },
    broken: {
      script: `${TITLE}<script src="app.js"></script>`,
      stylesheet: `<link rel="stylesheet" href="site.css">${TITLE}`,
      font: `<style>@font-face{font-family:Brand;src:url(brand.woff2)}h1{font-family:Brand}</style>${TITLE}`,
      background: belowFold('<div style="height:90px;background:url(hero.jpg)"></div>'),
      api: `${TITLE}<script>fetch('/api/stock')</script>`,
      'hidden image': `${TITLE}<img src="later.png" alt="" hidden>`,
    },
    quiet: {
      found: `${TITLE}<script>fetch('stock.json')</script>`,
      aborted: `${TITLE}<script>const c = new AbortController(); fetch('stock.json', c).catch(() => {}); c.abort()</script>`,
      'outside host': `${TITLE}<script src="https://cdn.example.test/widget.js"></script>`,
      favicon: `<link rel="icon" href="/favicon.ico">${TITLE}`,
      prefetch: `<link rel="prefetch" href="next.js">${TITLE}`,
      beacon: `${TITLE}<script>navigator.sendBeacon('/count')</script>`,
      'unused background': `<style>.none{background:url(old.png)}</style>${TITLE}`,
    },
  });
  expect(messages.script).toBe('The script /app.js fails with HTTP 404');
});
