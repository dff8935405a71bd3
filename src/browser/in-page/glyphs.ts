const SIZE_PX = 20;
/** No font has this one, so it shows what a missing character looks like. */
const UNASSIGNED = '\u{10FFFF}';
const NEEDS_NO_GLYPH = /[\0-\x7f\s\p{Default_Ignorable_Code_Point}\p{Cf}\p{M}]/u;

const known = new Map<string, boolean>();
const contexts = new WeakMap<Document, CanvasRenderingContext2D | null>();

function drawing(context: CanvasRenderingContext2D, character: string): string {
  context.clearRect(0, 0, SIZE_PX * 2, SIZE_PX * 2);
  context.fillText(character, 2, SIZE_PX * 1.4);
  const pixels = context.getImageData(0, 0, SIZE_PX * 2, SIZE_PX * 2).data;
  return pixels.join();
}

function isMissing(character: string, font: string, owner: Document): boolean {
  // A canvas has the web fonts of its own document only.
  if (!contexts.has(owner)) {
    contexts.set(
      owner,
      owner.createElement('canvas').getContext('2d', { willReadFrequently: true }),
    );
  }
  const context = contexts.get(owner);
  if (!context) return false;
  context.font = font;
  const own = context.measureText(character);
  const missing = context.measureText(UNASSIGNED);
  // Metrics rule out nearly every character, and cost far less than pixels.
  const sameMetrics =
    own.width === missing.width &&
    own.actualBoundingBoxAscent === missing.actualBoundingBoxAscent &&
    own.actualBoundingBoxRight === missing.actualBoundingBoxRight;
  return sameMetrics && drawing(context, character) === drawing(context, UNASSIGNED);
}

/** The characters of a text that its fonts cannot draw. */
export function missingGlyphs(text: string, style: CSSStyleDeclaration, owner: Document): string {
  if (!/[^\0-\x7f]/.test(text)) return '';
  const font = `${style.fontStyle} ${style.fontWeight} ${SIZE_PX}px ${style.fontFamily}`;
  const characters = [...new Set(text)].filter((character) => {
    if (NEEDS_NO_GLYPH.test(character)) return false;
    const key = font + character;
    if (!known.has(key)) known.set(key, isMissing(character, font, owner));
    return known.get(key);
  });
  return characters.join('');
}
