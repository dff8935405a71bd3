// Seeks the smallest edits of a spec that end its new findings, by drawing each.

import { isDeepStrictEqual } from 'node:util';
import { parseUnchecked } from '../../config/yaml.ts';
import { editOf } from '../../pages/repair/splices.ts';
import { applySplices } from '../../probe/blame/difference.ts';
import type { Finding, Proposal } from '../../report/schema.ts';
import type { Defect } from '../checks/defect.ts';
import type { Looks } from '../looks.ts';
import { parseSpec, type Spec } from '../spec.ts';
import {
  colourOptions,
  floorOption,
  floorRange,
  type Option,
  roomOptions,
  type Subject,
} from './options.ts';
import { spliceFor } from './spec-text.ts';

const OF_ROOM = /^(no-space|tight-fit|too-many-lines|outside-safe-area|overlap|unreadable-qr)$/;

export interface SpecRepair {
  path: string;
  /** The spec's file, on the head. */
  text: string;
  spec: Spec;
  base?: Spec;
  looks: Looks;
  findings: Finding[];
  defects: Map<string, Defect>;
  /** The ids of the findings that are left. Undefined if it is not drawn, or anything gets worse. */
  draw(spec: Spec): Promise<Set<string> | undefined>;
}

interface Cure {
  proposal: Proposal;
  ended: string[];
}

type Attempt = (option: Option) => Promise<Cure | undefined>;

const valueAt = (spec: Spec | undefined, path: Option['path']): unknown =>
  path.reduce<unknown>((data, key) => (data as Record<string, unknown> | undefined)?.[key], spec);

async function attempt(option: Option, ids: string[], job: SpecRepair): Promise<Cure | undefined> {
  const { path, text } = job;
  const splice = spliceFor(text, option);
  if (!splice) return undefined;
  const spec = parseSpec(parseUnchecked(applySplices(text, [splice]), path).data, path);
  const isRevert = valueAt(spec, option.path) === valueAt(job.base, option.path);
  const wasChanged = valueAt(job.spec, option.path) !== valueAt(job.base, option.path);
  if ((isRevert && wasChanged) || isDeepStrictEqual(spec, job.spec)) return undefined;
  const left = await job.draw(spec);
  const ended = ids.filter((id) => left && !left.has(id));
  if (ended.length === 0) return undefined;
  return {
    proposal: { by: 'poster', summary: option.summary, edits: [editOf(job, [splice])] },
    ended,
  };
}

/** The largest floor that ends as many findings as the least one does. */
async function bisectFloor([least, most]: [number, number], tryOut: Attempt): Promise<Cure[]> {
  let best = least <= most ? await tryOut(floorOption(least)) : undefined;
  let [good, bad] = [least, most + 1];
  while (best && bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    const cure = await tryOut(floorOption(middle));
    if (cure && cure.ended.length >= best.ended.length) [best, good] = [cure, middle];
    else bad = middle;
  }
  return best ? [best] : [];
}

async function curesOf(findings: Finding[], subject: Subject, job: SpecRepair): Promise<Cure[]> {
  if (findings.length === 0) return [];
  const ids = findings.map(({ id }) => id);
  const defects = ids.flatMap((id) => job.defects.get(id) ?? []);
  const tryOut: Attempt = (option) => attempt(option, ids, job);
  const isOfColour = findings[0]?.rule === 'low-contrast';
  const cures = isOfColour ? [] : await bisectFloor(floorRange(subject, defects), tryOut);
  for (const option of (isOfColour ? colourOptions : roomOptions)(subject, defects)) {
    if (cures.some(({ ended }) => ended.length === ids.length)) break;
    const cure = await tryOut(option);
    if (cure) cures.push(cure);
  }
  // One edit for all spares a conflict between several of the same line.
  return cures.sort((a, b) => b.ended.length - a.ended.length);
}

/** The findings, the new ones with their `proposals`. */
export async function proposeForSpec(job: SpecRepair): Promise<Finding[]> {
  const { findings, spec, looks, text, path } = job;
  const { background } = parseUnchecked(text, path).data as Pick<Subject, 'background'>;
  const subject = { spec, looks, background };
  const news = findings.filter(({ status }) => status === 'new');
  const ofRoom = news.filter(({ rule }) => OF_ROOM.test(rule));
  const ofColour = news.filter(({ rule }) => rule === 'low-contrast');
  const cures = [
    ...(await curesOf(ofRoom, subject, job)),
    ...(await curesOf(ofColour, subject, job)),
  ];
  return findings.map((finding) => {
    const own = cures.filter(({ ended }) => ended.includes(finding.id));
    const proposals = own.map(({ proposal }) => proposal);
    return news.includes(finding) ? { ...finding, proposals } : finding;
  });
}
