// Lengths may be rounded to a tenth.
const ROUNDING_PX = 0.051;
const SAYS_MISSING = /missing|lacks|absent|not on the page|the page has no/i;
const SAYS_EXTRA = /extra|not in the design|the design has no|design does not have/i;

function mentions(message, value) {
  if (value.endsWith('px')) {
    const lengths = message.match(/\d+(\.\d+)?(?= px)/g) ?? [];
    return lengths.some((length) => Math.abs(length - Number.parseFloat(value)) < ROUNDING_PX);
  }
  const words = message.toLowerCase().replace(/cent(red?|ered)/g, 'center');
  return words.split(/[^#\w]+/).includes(value);
}

/** The design's value and the page's: as the case states them, and as a ruler shows them. */
export function expectedPairs({ property, from, to }, drawn) {
  if (!property) return [];
  const ruled = drawn?.map((length) => `${Number(length.toFixed(2))}px`);
  return ruled && ruled[0] !== from ? [[from, to], ruled] : [[from, to]];
}

export function tellsDeviation(message, entry, pairs) {
  if (entry.missing) return SAYS_MISSING.test(message);
  if (entry.extra) return SAYS_EXTRA.test(message);
  return pairs.some((pair) => pair.every((value) => mentions(message, value)));
}
