import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Config } from '../../config/schema.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { Outcome, Report } from '../../report/schema.ts';
import { FACES } from '../fonts/families.ts';
import { findUnknownNames } from '../format/names.ts';
import { posterJsonSchema } from '../format/spec.ts';
import { type Looks, loadLooks } from '../looks.ts';
import { renderPoster } from '../render.ts';
import { parseSpec, type Spec } from '../spec.ts';
import type { Studio } from '../studio.ts';
import { type Brief, findDropped, outlineOf, readBrief } from './brief.ts';
import type { Checked, Craft } from './craft.ts';

const FILE = 'poster.json';
const PORTRAIT = { width: 1080, height: 1440 };
const LINK = /^(https?:\/\/|www\.)\S+$/i;

export interface Setting {
  /** From which the spec's paths start. */
  cwd: string;
  projectRoot: string;
  config: Config;
  studio: Studio;
}

function instructionsFor({ templates, palettes, styles }: Looks): string {
  const namesOf = (known: object): string => Object.keys(known).join(', ');
  return `You write the spec of one poster for the user's brief. It is laid out for you, then measured.
- Answer with one JSON object alone: no code fence, and no words around it.
- Show every price and every quoted phrase of the brief exactly as written. Invent no prices, dates or addresses.
- Keep texts short, and in the brief's language. Unless the brief asks for another shape, the canvas is ${PORTRAIT.width} by ${PORTRAIT.height}.
- Use an image or a font file only if the brief gives its path.

Templates: ${namesOf(templates)}
Palettes: ${namesOf(palettes)}
Styles: ${namesOf(styles)}
Fonts: ${FACES.join(', ')}

The JSON Schema: ${JSON.stringify(posterJsonSchema())}`;
}

function readSpec(answer: string): Spec | string {
  try {
    return parseSpec(JSON.parse(answer), 'The spec is invalid');
  } catch (error) {
    if (error instanceof UsageError) return error.message;
    return `The answer must be one JSON object and nothing else (${messageOf(error)}).`;
  }
}

/** The model may use only the files that the brief names, not any file of the project. */
function findUninvitedFiles({ elements, fonts = {} }: Spec, brief: Brief): string[] {
  return [...elements.flatMap(({ source }) => source ?? []), ...Object.values(fonts)]
    .filter((path) => !brief.text.includes(path))
    .map((path) => `The brief does not name the file ${path}. Leave it out.`);
}

/** Nobody reads the words in a QR code, but a link may stand there alone. */
function textsOf({ elements }: Spec): string[] {
  return elements.flatMap(({ type, content = '' }) =>
    type !== 'qr' || LINK.test(content) ? content : [],
  );
}

function fallbackOf(brief: Brief): string {
  const { title, lines, prices } = outlineOf(brief);
  const elements = [
    { type: 'title', content: title },
    ...lines.map((content, index) => ({ type: index === 0 ? 'subtitle' : 'text', content })),
    ...prices.map((content) => ({ type: 'price', content })),
  ];
  return JSON.stringify({ version: 1, canvas: PORTRAIT, elements }, undefined, 2);
}

/** `record` runs a step, and writes its Report to `out`. */
export async function posterCraft(
  text: string,
  { cwd, projectRoot, config, studio }: Setting,
  record: (run: () => Promise<Outcome>, out: string) => Promise<Report>,
): Promise<Craft> {
  const looks = await loadLooks(projectRoot);
  const names = [looks.templates, looks.palettes, looks.styles].flatMap(Object.keys);
  const brief = readBrief(text, [...names, ...FACES]);

  async function check(answer: string, out: string): Promise<Checked> {
    const spec = readSpec(answer);
    if (typeof spec === 'string') return { problems: [spec] };
    const mistakes = [
      ...findUnknownNames(spec, looks).map(({ message }) => `The spec has an ${message}`),
      ...findUninvitedFiles(spec, brief),
    ];
    if (mistakes.length > 0) return { problems: mistakes };
    const content = `${answer}\n`;
    await writeFile(join(out, FILE), content);
    const report = await record(async () => {
      const job = {
        spec,
        name: 'poster',
        path: FILE,
        folder: cwd,
        projectRoot,
        looks,
        config,
        out,
      };
      const { poster, findings, coverage } = await renderPoster(studio, job);
      return { findings, coverage: [coverage], posters: [poster] };
    }, out);
    return { work: { content, report }, problems: findDropped(brief, textsOf(spec)) };
  }

  return {
    file: FILE,
    instructions: instructionsFor(looks),
    check,
    fallback: () => fallbackOf(brief),
    photograph: ({ report }, folder) => readFile(join(folder, report.posters?.[0]?.image ?? '')),
  };
}
