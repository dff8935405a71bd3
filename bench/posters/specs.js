import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import fc from 'fast-check';
import { FACES } from '../../dist/poster/fonts/fonts.js';
import { loadLooks } from '../../dist/poster/looks.js';

const ENGLISH = ['Spring sale', 'Fresh bread daily', 'Two for one', 'Jazz by the quay', 'New menu'];
const MIXED = [
  ...ENGLISH,
  'Ångström’s Épicerie',
  'Donaudampfschifffahrtsgesellschaft',
  'Ưu đãi đặc biệt Ấn Độ',
  'Весенняя распродажа',
  'Ανοιξιάτικες προσφορές',
  '春季新茶上市',
  '两件八折，满199减30',
  '週年慶全館優惠開跑',
  '「新茶」が入りました。',
  'キャンペーン実施中',
  '봄맞이 특별 할인',
  'تخفيضات الربيع الكبرى',
  'أَهْلًا وَسَهْلًا',
  'מבצע אביב',
  'โปรโมชั่นพิเศษที่นี่',
  'वसंत की छूट',
  '🍵🎉',
  '👩🏽‍🍳 🇯🇵 ❤️',
  '★ → ✓',
  '<b>50% & more</b>',
  'example.com/offers/spring-collection?from=poster',
];
/** No built-in font has these, so a poster with one must not pass. */
const UNDRAWABLE = ['ሰላም', '\ue123'];
const PRICES = ['$4.50', '€1.299,00', '¥12,800', '40% off'];
const SHAPES = [
  { width: 1080, height: 1440 },
  { width: 1080, height: 1080 },
  { width: 1200, height: 630 },
];
const ODD_SHAPES = [
  { width: 400, height: 400 },
  { width: 1500, height: 400 },
  { width: 500, height: 1400 },
];

const oneOf = (values) => fc.constantFrom(...values);
const maybe = (arbitrary) => fc.oneof(arbitrary, fc.constant(undefined));
const phrases = (words, maxLength) =>
  fc.array(words, { minLength: 1, maxLength, size: 'max' }).map((all) => all.join(' '));
const element = (type, content, rest) => fc.record({ type: fc.constant(type), content, ...rest });
const qr = element('qr', fc.constant('https://example.com/offer'));

async function sample(folder, { canvases, elements }, numRuns, seed) {
  const { templates, palettes } = await loadLooks(folder);
  const spec = fc.record({
    canvas: oneOf(canvases),
    template: oneOf(Object.keys(templates)),
    palette: oneOf(Object.keys(palettes)),
    elements: fc.tuple(...elements).map((all) => all.filter(Boolean)),
  });
  return fc.sample(spec, { numRuns, seed, unbiased: true });
}

/** Short English posters, as a shop would post them. */
export function everydaySpecs(folder, count, seed) {
  const words = oneOf(ENGLISH);
  const elements = [
    maybe(element('badge', words)),
    element('title', words),
    element('subtitle', phrases(words, 2)),
    maybe(element('price', oneOf(PRICES.filter((price) => !price.includes('¥'))))),
    fc.oneof({ arbitrary: qr, weight: 1 }, { arbitrary: fc.constant(undefined), weight: 3 }),
  ];
  return sample(folder, { canvases: SHAPES, elements }, count, seed);
}

/** From roomy to hopeless, so that many lie near the point where a poster stops passing. */
export function hardSpecs(folder, count, seed) {
  const words = fc.oneof(
    { arbitrary: oneOf(MIXED), weight: 250 },
    { arbitrary: oneOf(UNDRAWABLE), weight: 1 },
  );
  const font = maybe(oneOf(FACES));
  const elements = [
    maybe(element('badge', phrases(words, 2))),
    element('title', phrases(words, 8), { font }),
    maybe(element('subtitle', phrases(words, 14), { font })),
    maybe(element('text', phrases(words, 60), { font })),
    maybe(element('price', oneOf(PRICES))),
    maybe(qr),
  ];
  return sample(folder, { canvases: [...SHAPES, ...ODD_SHAPES], elements }, count, seed);
}

/** Gives the files' names. */
export async function writeSpecs(folder, specs) {
  const names = specs.map((_, index) => `${index}.json`);
  for (const [index, name] of names.entries())
    await writeFile(join(folder, name), JSON.stringify(specs[index], null, 2));
  return names;
}
