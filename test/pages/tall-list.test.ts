import { expect, test, vi } from 'vitest';
import { decode } from '../../src/images/bitmap.ts';
import { checkChange, page, summary } from '../support/pages.ts';

vi.mock('../../src/images/bitmap.ts', { spy: true });

const ROWS = 20;

test('a list of many screens is not decoded again for each of its restyled rows', async () => {
  const list = (css: string): string =>
    page(`<h1>Shop</h1><div>${'<p>Mug</p>'.repeat(ROWS)}</div>`, `p { height: 640px } ${css}`);
  const report = await checkChange(
    { 'index.html': list(''), '.lookgate/config.yml': 'viewports: [375]' },
    { 'index.html': list('p { position: relative } h1 { color: navy }') },
  );
  expect(summary(report)).toEqual(['new warning visual-change']);
  // A row is a screen.
  expect(vi.mocked(decode).mock.calls.length).toBeGreaterThan(ROWS);
  expect(vi.mocked(decode).mock.calls.length).toBeLessThan(6 * ROWS);
});
