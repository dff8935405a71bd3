// Runs the checks on a loaded HTML or SVG poster.

import { fontSizeOf, hasWords, visibleInkOf } from '../../browser/content.ts';
import { contains, enclose } from '../../browser/rect.ts';
import type { Box, PaintedCell, Scene } from '../../browser/scene.ts';
import type { Tab } from '../../browser/tab.ts';
import { brokenImage } from '../../checks/broken-image.ts';
import type { Check } from '../../checks/check.ts';
import { cutText } from '../../checks/cut-text.ts';
import { hiddenSvgText } from '../../checks/hidden-svg-text.ts';
import { lowContrast } from '../../checks/low-contrast.ts';
import { missingGlyph } from '../../checks/missing-glyph.ts';
import { overlap } from '../../checks/overlap.ts';
import { pageError } from '../../checks/page-error.ts';
import { requestFailed } from '../../checks/request-failed.ts';
import { textOverflow } from '../../checks/text-overflow.ts';
import type { Settings } from '../../pages/settings.ts';
import { type Sighting, sight } from '../../pages/sightings.ts';
import { readPaint } from '../../probe/paint.ts';
import { holds } from '../../probe/prove.ts';

const CHECKS: Check[] = [
  pageError,
  requestFailed,
  brokenImage,
  cutText,
  textOverflow,
  overlap,
  missingGlyph,
  lowContrast,
];
/** The furthest that a shadow lies from its text, as a share of the font size. */
const SHADOW_OFFSET = 0.2;
const MAX_FONT_SAMPLES = 500;

export interface Inspection {
  scene: Scene;
  png: Buffer;
  sightings: Sighting[];
  fonts: string[];
}

async function fontsDrawnIn({ window: { session }, limit }: Tab): Promise<string[]> {
  await Promise.all([session.send('DOM.enable'), session.send('CSS.enable')]);
  const { nodeId } = (await limit(session.send('DOM.getDocument'))).root;
  const { nodeIds } = await session.send('DOM.querySelectorAll', {
    nodeId,
    selector: 'body, body *',
  });
  const asked = nodeIds
    .slice(0, MAX_FONT_SAMPLES)
    .map((id) => session.send('CSS.getPlatformFontsForNode', { nodeId: id }));
  const answers = await limit(Promise.all(asked));
  await session.send('CSS.disable');
  await session.send('DOM.disable');
  return [...new Set(answers.flatMap(({ fonts }) => fonts.map(({ familyName }) => familyName)))];
}

/** Whether two texts are the same words a little apart, as in a shadow or an outline. */
function areCopies(a: Box, b: Box): boolean {
  if (a === b || a.element.text !== b.element.text) return false;
  if (a.lines.length === 0 || b.lines.length === 0) return false;
  return contains(enclose(a.lines), enclose(b.lines), fontSizeOf(a) * SHADOW_OFFSET);
}

function isOfShadow({ check, candidate, scene }: Sighting, all: Sighting[]): boolean {
  const [upper, lower] = (candidate.proofs ?? []).map(({ box }) => box);
  if (check === overlap) return !!upper && !!lower && areCopies(upper, lower);
  const { box } = candidate;
  if (check !== lowContrast || !box) return false;
  const isFaint = (text: Box): boolean =>
    all.some((other) => other.check === lowContrast && other.candidate.box === text);
  return scene.boxes.some((other) => other.shown && areCopies(box, other) && !isFaint(other));
}

async function readBarePaint(tab: Tab, texts: Box[]): Promise<Map<number, PaintedCell[]>> {
  const inSvg = texts.filter(({ element }) => element.tag === 'text' || element.tag === 'tspan');
  await tab.call('bareSvgText', true);
  const bare = await readPaint(tab, inSvg);
  await tab.call('bareSvgText', false);
  return bare;
}

async function isProved(tab: Tab, { candidate }: Sighting): Promise<boolean> {
  for (const proof of candidate.proofs ?? []) {
    if (!(await holds(tab, proof))) return false;
  }
  return true;
}

export async function inspectOwnPoster(tab: Tab, settings: Settings): Promise<Inspection> {
  const scene = await tab.scene(true);
  const png = await tab.capture();
  const fonts = await fontsDrawnIn(tab);
  // Styles do not tell what lies behind the text of an SVG, and a poster has few texts.
  const texts = scene.boxes.filter((box) => hasWords(box) && visibleInkOf(box).length > 0);
  scene.painted = await readPaint(tab, texts);

  const all = [...CHECKS, hiddenSvgText(await readBarePaint(tab, texts))];
  const checks = all.filter(({ id }) => settings.config.rules[id] !== 'off');
  const sightings: Sighting[] = [];
  const candidates = sight(scene, checks, settings);
  for (const sighting of candidates.filter((each) => !isOfShadow(each, candidates))) {
    if (await isProved(tab, sighting)) sightings.push(sighting);
  }
  return { scene, png, sightings, fonts };
}
