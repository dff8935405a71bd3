// What a brief says that can be read without a model.

const QUOTE =
  /"([^"]+)"|„([^“”]+)[“”]|“([^”]+)”|「([^」]+)」|『([^』]+)』|«([^»]+)»|‘(.+?)’(?!\p{L})|(?<!\S)'(\S.*?)'(?!\p{L})/gu;
/** The mark of inches, as in `12" pizza`, opens no quotation. */
const INCHES = /^(?<start>(?:[^"]|(?<!\d)"[^"]*")*?\d)"/;
const NUMBER = String.raw`\d+(?:[.,]\d+|[ \u00a0\u202f]\d{3}(?!\d))*`;
const SIGN = String.raw`\p{Sc}|(?<![a-z])(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|CAD|AUD|INR)(?![a-z])`;
const UNIT = String.raw`${SIGN}|[元円원块]|(?:dollars?|euros?|yen|yuan|kr|zł)(?!\p{L})`;
const PRICE = new RegExp(
  String.raw`(?:${SIGN})\s?${NUMBER}|${NUMBER}\s?(?:(?:${SIGN})(?!\s?\d)|(?!${SIGN})(?:${UNIT}))`,
  'giu',
);
const PICTURE_FILE = /^\S+\.(png|jpe?g|webp|avif|gif|svg)$/i;
const REQUEST =
  /^(please )?((make|create|design|write|generate)( me)? )?(an? )?([\w-]+ ){0,2}(poster|page|flyer|card) (for|about|announcing) /i;
const END_OF_CLAUSE = /[.,;:!?](?:\s+|$)|[。，；：！？\n]/u;

export interface Brief {
  text: string;
  quotes: string[];
  prices: string[];
}

function withoutInches(text: string): string {
  return INCHES.test(text) ? withoutInches(text.replace(INCHES, '$<start>″')) : text;
}

/** `names` are those of palettes and the like, which a brief may quote without wanting them shown. */
export function readBrief(text: string, names: string[] = []): Brief {
  const quotes = [...withoutInches(text).matchAll(QUOTE)]
    .map((match) => match.slice(1).join('').trim())
    .filter((quote) => quote !== '' && !PICTURE_FILE.test(quote))
    .filter((quote) => !names.includes(quote));
  return { text, quotes: [...new Set(quotes)], prices: [...new Set(text.match(PRICE))] };
}

function normalise(text: string): string {
  return text.normalize('NFKC').toLowerCase().replaceAll('’', "'").replace(/\s+/g, '');
}

/** Whole prices are compared, since `$4` is part of `$45`. */
const pricesIn = (text: string): string[] => (text.match(PRICE) ?? []).map(normalise);

/** A problem for each price and quotation of the brief that the shown texts lack. */
export function findDropped({ quotes, prices }: Brief, shown: string[]): string[] {
  const shownPrices = shown.flatMap(pricesIn);
  const allText = normalise(shown.join(''));
  const dropped = [
    ...prices.filter((price) => !shownPrices.includes(normalise(price))),
    ...quotes.filter((quote) => !allText.includes(normalise(quote))),
  ];
  return dropped.map((words) => `The brief's “${words}” is missing. Show it as it is written.`);
}

/** The brief as a headline, further lines and the prices that those do not hold. */
export function outlineOf(brief: Brief): { title: string; lines: string[]; prices: string[] } {
  const words = brief.text.trim().replace(REQUEST, '');
  const end = END_OF_CLAUSE.exec(words);
  const opening = words.slice(0, end?.index);
  const rest = end ? words.slice(end.index + end[0].length).trim() : '';
  const headline = opening.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  const texts = brief.quotes.length > 0 ? brief.quotes : [headline, rest].filter(Boolean);
  const [title = words, ...lines] = texts;
  const held = texts.flatMap(pricesIn);
  return { title, lines, prices: brief.prices.filter((price) => !held.includes(normalise(price))) };
}
