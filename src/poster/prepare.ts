// From a spec to all that a page needs to draw it.

import { type Composition, compose } from './compose/compose.ts';
import type { Order } from './facts.ts';
import { fontFamily, hanLanguageOf, type ProjectFont, provideFonts } from './fonts/fonts.ts';
import type { Looks } from './looks.ts';
import { locateFile, type Place } from './paths.ts';
import { preparePicture } from './pictures.ts';
import type { Spec } from './spec.ts';
import type { Studio } from './studio.ts';

const GRAPHEMES = new Intl.Segmenter('en');

export interface Prepared {
  order: Order;
  isTransparent: boolean;
  families: string[];
  /** By element: its characters that no font has. */
  missing: Map<number, string[]>;
}

function projectFontsOf({ fonts = {} }: Spec, place: Place): Promise<ProjectFont[]> {
  const located = Object.entries(fonts).map(async ([face, source]) => {
    const { realFile } = await locateFile('font', source, place);
    return { face, file: realFile };
  });
  return Promise.all(located);
}

async function missingByElement(
  { elements, texts }: Composition,
  missingIn: (text: Composition['texts'][number]) => Promise<string>,
): Promise<Prepared['missing']> {
  const written = elements.filter(({ type, content }) => type !== 'qr' && content !== undefined);
  const missing: Prepared['missing'] = new Map();
  for (const [position, text] of texts.entries()) {
    const clusters = [...GRAPHEMES.segment(await missingIn(text))].map(({ segment }) => segment);
    missing.set(written[position]?.index ?? 0, clusters);
  }
  return missing;
}

/** Adds the pictures that it offers to `imageUrls`, for the caller to withdraw whatever happens. */
export async function prepare(
  studio: Studio,
  job: Place & { spec: Spec; looks: Looks },
  imageUrls: Map<number, string>,
): Promise<Prepared> {
  const { spec, looks } = job;
  const words = spec.elements.map(({ content = '' }) => content).join(' ');
  const language = hanLanguageOf(words, spec.language);
  const assets = {
    imageUrls,
    fontFamily: (face: string, text: string) => fontFamily(face, language, text),
  };
  // Only a layout tells how large the pictures need to be.
  const draft = compose(spec, looks, assets);
  for (const { index, maxImage } of draft.elements) {
    const source = spec.elements[index]?.source;
    if (!source || !maxImage) continue;
    const { data, type } = await preparePicture(source, job, maxImage);
    imageUrls.set(index, studio.offer(data, type));
  }
  const composition = imageUrls.size > 0 ? compose(spec, looks, assets) : draft;
  const { width, height, body, css, safeArea, elements, texts, isTransparent } = composition;

  const own = await projectFontsOf(spec, job);
  const { faces, missing, drawable, familiesOf } = await provideFonts(texts, own, language);
  const fonts = faces.map(({ file, ...declared }) => ({
    ...declared,
    url: studio.offer(file, 'application/octet-stream'),
  }));
  const missingIn = async (text: Composition['texts'][number]): Promise<string> =>
    missing && (await provideFonts([text], own, language)).missing;
  return {
    order: { width, height, body: drawable(body), css, safeArea, elements, fonts },
    isTransparent,
    families: [...new Set(texts.flatMap(({ text, face }) => familiesOf(text, face)))],
    missing: await missingByElement(composition, missingIn),
  };
}
