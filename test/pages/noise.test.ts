import { expect, test } from 'vitest';
import { isRewording } from '../../src/pages/noise.ts';

test('a diff vouches for the words that it traded, and not for the digits of a counter', () => {
  const changed = [{ base: '<p style="top: 3px">Mugs</p>', head: '<p style="top: 7px">Jugs</p>' }];
  expect(isRewording('Mugs', 'Jugs', changed)).toBe(true);
  expect(isRewording('Mugs', 'Bowls', changed)).toBe(false);
  expect(isRewording('3', '7', changed)).toBe(false);
});
