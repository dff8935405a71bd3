import { expect, test } from 'vitest';
import { belowFold, everywhere, expectRule, picture, TITLE } from './cases.ts';

test('finds images that do not show', async () => {
  const messages = await expectRule('broken-image', {
    files: {
      'photo.png': await picture(200, 100),
      'text.png': 'not a picture',
      'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>',
      '.lookgate/config.yml': 'network: { block: [cdn.example.test] }',
    },
    broken: {
      ...everywhere('<img src="/gone.png" alt="Mug">'),
      missing: '<img src="mug.png" alt="Mug">',
      corrupt: '<img src="text.png" alt="Mug">',
      'corrupt with no alt text': `${TITLE}<img src="text.png" alt="" width="90" height="90">`,
      lazy: belowFold('<img src="lazy.png" loading="lazy" alt="Mug" width="90" height="90">'),
      source: '<picture><source srcset="mug.webp"><img src="photo.png" alt="Mug"></picture>',
      'bad data': '<img src="data:image/png;base64,AAAA" alt="Mug">',
    },
    quiet: {
      whole: '<img src="photo.png" alt="Mug"><img src="logo.svg" alt="Kiln" width="40">',
      'waiting for a script': `${TITLE}<img data-src="photo.png" alt="" width="90" height="90"><img src="" alt="">`,
      'tracking pixel': `${TITLE}<img src="text.png" width="1" height="1" alt="">`,
      'outside host': '<img src="https://cdn.example.test/mug.png" alt="Mug">',
      'in a closed dialog': `${TITLE}<dialog><img src="text.png" alt="Mug"></dialog>`,
    },
  });
  expect(messages.missing).toBe('The image /mug.png does not show (HTTP 404)');
});
