import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Config } from '../config/schema.ts';
import { messageOf } from '../report/errors.ts';
import type { Coverage, Finding, PosterResult } from '../report/schema.ts';
import type { Observed } from './checks/defect.ts';
import { PosterFailure } from './failure.ts';
import { type Found, findingsOf } from './findings.ts';
import type { Looks } from './looks.ts';
import { safeName } from './names.ts';
import { observe } from './observe.ts';
import { IMAGE_FORMATS, type ImageFormat, mainColours } from './pixels.ts';
import { prepare } from './prepare.ts';
import { remainingSpace, rounded } from './space.ts';
import type { Spec } from './spec.ts';
import type { Studio } from './studio.ts';

const ON_NOTHING = 'text on a transparent background has no contrast to measure';

export interface PosterJob {
  spec: Spec;
  /** Of its picture, `posters/<name>.png`. `pictureNames` gives names that do not collide. */
  name: string;
  /** The spec's file from the project's root, for the Report and the ids. Default: `name`. */
  path?: string;
  /** Where the spec lies, and its paths start. */
  folder: string;
  projectRoot: string;
  looks: Looks;
  config: Config;
  /** The report's folder. */
  out: string;
  preview?: boolean;
  format?: ImageFormat;
}

export interface Rendered {
  poster: PosterResult;
  findings: Finding[];
  coverage: Coverage;
  /** Of a spec that was drawn. */
  defects?: Found['defects'];
}

export function failedPoster(path: string, reason: string, ms: number = 0): Rendered {
  const nothing = { elements: [], fonts: [], colours: [], findings: [] };
  return {
    poster: { path, status: 'failed', reason, ...nothing, ms },
    findings: [],
    coverage: { kind: 'poster', subject: path, state: 'failed', reason },
  };
}

export function statusOf(findings: Finding[]): PosterResult['status'] {
  if (findings.some(({ severity }) => severity === 'error')) return 'failed';
  return findings.length > 0 ? 'partial_success' : 'success';
}

function measurementsOf({ index, type, box, text }: Observed): PosterResult['elements'][number] {
  const typeset = text && { lines: text.lines.length, fontSize: text.fontSize };
  return { index, type, box: rounded(box), ...typeset };
}

async function save(picture: Buffer, image: string, job: PosterJob): Promise<void> {
  const file = resolve(job.out, image);
  if (job.spec.elements.some(({ source }) => source && resolve(job.folder, source) === file)) {
    throw new PosterFailure(`It would overwrite its own picture ${image}. Choose another --out.`);
  }
  await mkdir(dirname(file), { recursive: true });
  await writeFile(file, picture);
}

/** Draws a poster into `out` and checks it. What goes wrong fails this poster and throws nothing. */
export async function renderPoster(studio: Studio, job: PosterJob): Promise<Rendered> {
  const { name, path = name, preview, format = 'png' } = job;
  const start = performance.now();
  const elapsed = (): number => Math.round(performance.now() - start);
  const imageUrls = new Map<number, string>();
  try {
    const prepared = await prepare(studio, job, imageUrls);
    const seen = await observe(studio, prepared, { preview, format });
    const image = `posters/${safeName(name)}.${IMAGE_FORMATS[format]}`;
    await save(seen.picture, image, job);
    const { findings, defects } = await findingsOf(seen, { ...job, path });
    const { elements, safeArea } = seen.facts;
    const boxes = elements.map(({ box }) => box);
    const poster: PosterResult = {
      path,
      status: statusOf(findings),
      image,
      canvas: { width: prepared.order.width, height: prepared.order.height },
      elements: elements.map(measurementsOf),
      fonts: prepared.families,
      remainingSpace: remainingSpace(safeArea, boxes),
      colours: mainColours(seen.pixels),
      findings: findings.map(({ id }) => id),
      ms: elapsed(),
    };
    const coverage: Coverage = { kind: 'poster', subject: path, state: 'checked' };
    if (seen.hasTextOnNothing) coverage.reason = ON_NOTHING;
    return { poster, findings, coverage, defects };
  } catch (error) {
    return failedPoster(path, messageOf(error), elapsed());
  } finally {
    for (const url of imageUrls.values()) studio.withdraw(url);
  }
}
