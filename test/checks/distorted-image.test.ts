import { expect, test } from 'vitest';
import { everywhere, expectRule, picture } from './cases.ts';

const image = (attributes: string) => `<img src="/photo.png" alt="Mug" ${attributes}>`;

test('finds stretched images', async () => {
  const messages = await expectRule('distorted-image', {
    severity: 'warning',
    files: {
      'photo.png': await picture(600, 300),
      'rule.png': await picture(1, 20),
      'logo.svg': '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>',
    },
    broken: {
      ...everywhere(image('width="100" height="100"')),
      avatar: image('class="avatar" width="100" height="100"'),
      'max width without auto height': image('width="600" height="300" style="max-width:100%"'),
      'stretched by flex': `<div style="display:flex;height:200px">${image('width="100"')}</div>`,
    },
    quiet: {
      scaled: image('style="width:100%"'),
      cover: image('width="100" height="100" style="object-fit:cover"'),
      contain: image('width="100" height="100" style="object-fit:contain"'),
      'a little off': image('width="200" height="104"'),
      'small and rounded off': image('width="19" height="11"'),
      padded: image('width="100" style="padding:30px;border:4px solid"'),
      turned: image('width="100" style="rotate:90deg"'),
      spacer: '<img src="rule.png" alt="" width="300" height="20">',
      svg: '<img src="logo.svg" alt="Kiln" width="200" height="40">',
    },
  });
  expect(messages.avatar).toBe(
    'The “Mug” image is 100% too tall: 600 × 300 px drawn at 100 × 100 px',
  );
});
