import type { FontSource, Order } from '../facts.ts';

const loaded = new Map<string, FontFace>();
let inUse = '';

function faceOf(source: FontSource): FontFace {
  const { family, weight, unicodeRange, url } = source;
  const key = JSON.stringify(source);
  const face = loaded.get(key) ?? new FontFace(family, `url("${url}")`, { weight, unicodeRange });
  loaded.set(key, face);
  return face;
}

/** Declares these fonts and no others, since a face left by another poster could win a match. */
async function useFonts(sources: FontSource[]): Promise<void> {
  const key = JSON.stringify(sources);
  if (key === inUse) return;
  const faces = sources.map(faceOf);
  const loading = faces.map((face) =>
    face.load().catch(() => {
      throw new Error(`the font ${face.family} is damaged, or is no font`);
    }),
  );
  await Promise.all(loading);
  document.fonts.clear();
  for (const face of faces) document.fonts.add(face);
  inUse = key;
}

/** Replaces all that the page showed. */
export async function stage({ css, body, fonts }: Order): Promise<void> {
  document.body.replaceChildren();
  await useFonts(fonts);
  const style = document.createElement('style');
  // Hinting follows the machine's settings, and would change the widths with them.
  style.textContent = `html { overflow: hidden; text-rendering: geometricPrecision } ${css}`;
  document.head.replaceChildren(style);
  document.body.innerHTML = body;
  const decoding = [...document.images].map((image) =>
    image.decode().catch(() => {
      throw new Error('the browser cannot decode one of its pictures');
    }),
  );
  await Promise.all(decoding);
}

export function hideText(): void {
  const style = document.createElement('style');
  style.textContent = '* { -webkit-text-fill-color: transparent !important }';
  document.head.append(style);
}
