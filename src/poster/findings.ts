import { mkdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import type { Rect } from '../browser/facts.ts';
import { matchGlobs } from '../config/paths.ts';
import type { Config } from '../config/schema.ts';
import { parseUnchecked, readFrom, readText } from '../config/yaml.ts';
import { annotate } from '../images/annotate.ts';
import type { Bitmap } from '../images/bitmap.ts';
import { findingId } from '../report/id.ts';
import type { Finding, Location } from '../report/schema.ts';
import type { Defect, Observed } from './checks/defect.ts';
import { findDefects } from './checks/index.ts';
import type { Observation } from './observe.ts';
import { type Pixels, regionOf } from './pixels.ts';

const PANEL_PX = 720;
/** Shows through a transparent poster, behind light and dark text alike. */
const BACKING = '#9ca3af';
/** An annotated picture takes longer than the poster, and a few show what is wrong. */
const MAX_PICTURES = 6;

interface Subject {
  path: string;
  folder: string;
  config: Config;
  out: string;
}

function configured(defects: Defect[], { config, path }: Subject): Defect[] {
  const allowed = config.allow
    .filter(({ route, selector }) => !selector && (!route || matchGlobs([route])(path)))
    .map(({ rule }) => rule);
  return defects.flatMap((defect) => {
    const severity = config.rules[defect.rule] ?? defect.severity;
    return severity === 'off' || allowed.includes(defect.rule) ? [] : [{ ...defect, severity }];
  });
}

/** Not by its index, which an element added above it would change. */
function identityOf(element: Observed, all: Observed[]): string {
  const { type, content } = element;
  const twins = all.filter((other) => other.type === type && other.content === content);
  return JSON.stringify([type, content, twins.indexOf(element)]);
}

async function locator({
  path,
  folder,
}: Subject): Promise<(index: number) => Location | undefined> {
  const text = await readText(readFrom(folder), basename(path)).catch(() => undefined);
  if (text === undefined || path.startsWith('../')) return () => undefined;
  const { lineOf } = parseUnchecked(text, path);
  return (index) => {
    const line = lineOf(['elements', index]);
    return { path, line, endLine: line };
  };
}

async function panelOf({ data, width, height }: Pixels): Promise<Bitmap> {
  const small = await sharp(data, { raw: { width, height, channels: 4 } })
    .resize(PANEL_PX, PANEL_PX, { fit: 'inside' })
    .flatten({ background: BACKING })
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { x: 0, y: 0, width: small.info.width, height: small.info.height, data: small.data };
}

function pictureOf(defect: Defect, bitmap: Bitmap, canvas: Rect): Promise<Buffer> {
  const scale = bitmap.width / canvas.width;
  const box = regionOf({ ...bitmap, scale }, defect.area ?? defect.element.box);
  // The machine's fonts draw the note, and may lack the script of the poster's words.
  const note = defect.message.replace(/ “[^”]*”/g, (words) =>
    /^[ -~“”…]*$/.test(words) ? words : '',
  );
  const label = `${canvas.width} × ${canvas.height} px`;
  return annotate({ title: defect.rule, panels: [{ label, bitmap, boxes: [box] }], notes: [note] });
}

export interface Found {
  findings: Finding[];
  /** By the findings' ids. */
  defects: Map<string, Defect>;
}

/** Checks a poster, and writes a picture of what it finds into the report's folder. */
export async function findingsOf(seen: Observation, subject: Subject): Promise<Found> {
  const { canvas, elements } = seen.facts;
  const { path, out } = subject;
  const defects = configured(findDefects(seen.facts), subject);
  const found: Found = { findings: [], defects: new Map() };
  if (defects.length === 0) return found;
  const [locate, bitmap] = await Promise.all([locator(subject), panelOf(seen.pixels)]);
  await mkdir(join(out, 'images'), { recursive: true });

  const { findings } = found;
  for (const defect of defects) {
    const { rule, severity, message, advice, element, other } = defect;
    const involved = other ? [element, other] : [element];
    const id = findingId(rule, path, ...involved.map((each) => identityOf(each, elements)));
    const image = findings.length < MAX_PICTURES ? `images/${id}.png` : undefined;
    if (image) await writeFile(join(out, image), await pictureOf(defect, bitmap, canvas));
    found.defects.set(id, defect);
    findings.push({
      id,
      rule,
      severity,
      status: 'new',
      message,
      advice,
      location: locate(element.index),
      edits: [],
      views: [{ route: path, widths: [[canvas.width, canvas.width]], status: 'new', image }],
    });
  }
  return found;
}
