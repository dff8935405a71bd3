import type { TextFacts } from '../../browser/ruler-facts.ts';
import { suggest } from '../../config/problems.ts';
import { PosterFailure } from '../failure.ts';
import { FACES, fontFamily, provideFonts } from '../fonts/fonts.ts';
import type { Studio } from '../studio.ts';
import { badRequest, type RequestOf } from './request.ts';
import { callRuler } from './ruler.ts';

export interface TextMeasurement extends TextFacts {
  kind: 'text';
  /** The families that draw it. */
  fonts: string[];
  /** Characters that no font has. Their width cannot be trusted. */
  missing: string;
}

export async function measureText(
  request: RequestOf<'text'>,
  studio: Studio,
): Promise<TextMeasurement> {
  const { text, font: face, language } = request;
  if (!FACES.includes(face)) {
    const choices = `Choose from ${FACES.join(', ')}.${suggest(face, FACES)}`;
    throw badRequest(`There is no font "${face}". ${choices}`);
  }
  const provided = await provideFonts([{ face, text }], [], language).catch((error: unknown) => {
    throw error instanceof PosterFailure ? badRequest(error.message) : error;
  });
  const fonts = provided.faces.map(({ file, ...declared }) => ({
    ...declared,
    url: studio.offer(file, 'font/woff2'),
  }));
  const job = {
    ...request,
    text: provided.drawable(text),
    family: fontFamily(face, language, text),
    fonts,
  };
  const facts = await studio.use((page) => callRuler(page, 'text', job), 'measure-text');
  return {
    kind: 'text',
    ...facts,
    fonts: provided.familiesOf(text, face),
    missing: provided.missing,
  };
}
