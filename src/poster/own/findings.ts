// The findings of an HTML or SVG poster, each new or as old as the base.

import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { selectorOf } from '../../browser/naming.ts';
import type { Scene } from '../../browser/scene.ts';
import { annotate } from '../../images/annotate.ts';
import { decode } from '../../images/bitmap.ts';
import type { Settings } from '../../pages/settings.ts';
import { findTwins, isWorse, type Sighting } from '../../pages/sightings.ts';
import { missingFont } from '../../probe/fonts.ts';
import { findingId } from '../../report/id.ts';
import type { Finding } from '../../report/schema.ts';
import type { Inspection } from './inspect.ts';

const MAX_PICTURES = 8;

interface Subject {
  path: string;
  source: string;
  head: Inspection;
  base?: Inspection;
}

function doubtOf({ check, candidate }: Sighting, scene: Scene): string | undefined {
  const font = check.dependsOnFont || check.id === 'missing-glyph' ? missingFont(scene) : undefined;
  return candidate.doubt ?? (font && `a font from ${new URL(font.url).host} did not load`);
}

/** The line with the element's first words, or with the address that fails. */
function lineOf({ candidate }: Sighting, source: string): number {
  const { box, subject = box, identity = '' } = candidate;
  const words = subject?.element.text.slice(0, 20) || identity.split('/').at(-1);
  const lines = source.split('\n');
  const at = words ? lines.findLastIndex((line) => line.includes(words)) : -1;
  return Math.max(at, 0) + 1;
}

function toFinding(sighting: Sighting, { path, source }: Subject, settings: Settings): Finding {
  const { check, candidate, scene, track, before } = sighting;
  const status = before === undefined || isWorse(sighting) ? 'new' : 'existing';
  const doubt = doubtOf(sighting, scene);
  const line = lineOf(sighting, source);
  const selector = candidate.box && selectorOf(scene.elements, candidate.box.index);
  return {
    id: findingId(check.id, path, track),
    rule: check.id,
    // What is a warning on a page, which a visitor's own fonts or settings may mend, is final here.
    severity: doubt ? 'warning' : settings.severityOf(check.id, 'error'),
    status,
    message: doubt ? `${candidate.message} (${doubt})` : candidate.message,
    advice: candidate.advice,
    location: { path, line, endLine: line },
    edits: [],
    views: [{ route: path, widths: [], status, selector }],
  };
}

async function pictureOf({ candidate }: Sighting, { scene, png }: Inspection): Promise<Buffer> {
  const { width, height } = scene;
  const bitmap = await decode(png, { x: 0, y: 0, width, height });
  const boxes = candidate.marks.map(({ area }) => area ?? bitmap);
  return annotate({
    title: candidate.message,
    panels: [{ label: `Poster, ${width} × ${height} px`, bitmap, boxes }],
    notes: candidate.marks.map(({ note }) => note),
  });
}

export async function findingsOfOwnPoster(
  subject: Subject,
  settings: Settings,
  out: string,
): Promise<Finding[]> {
  const { head, base } = subject;
  if (base) findTwins(head.sightings, base.sightings, base.scene);
  const findings: Finding[] = [];
  let pictures = 0;
  for (const sighting of head.sightings) {
    const finding = toFinding(sighting, subject, settings);
    const [view] = finding.views;
    if (view?.status === 'new' && pictures++ < MAX_PICTURES) {
      view.image = `images/${finding.id}.png`;
      await writeFile(join(out, view.image), await pictureOf(sighting, head));
    }
    findings.push(finding);
  }
  return findings;
}
