// Holds a repaired page against the page as the change left it, at one width.

import { hasWords } from '../../browser/content.ts';
import type { Box, Scene } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import type { Settings } from '../settings.ts';
import { findTwins, isWorse, type Sighting, sight } from '../sightings.ts';
import { isNew } from '../trial.ts';

/** A box that moves by this much has moved as much as any. */
const FAR_PX = 100;

export interface Verdict {
  /** The defect is gone, no other has come or grown, and no text has left the page. */
  isSound: boolean;
  /** How many of the change's other defects remain. */
  others: number;
  /** About the number of boxes that moved or changed their size. */
  moved: number;
}

export type Judge = (scene: Scene) => Verdict;

/** Against its parent, so that a box does not count for all that it pushes along. */
function shiftOf(was: Box, now: Box): number {
  const offset = (box: Box): number => box.rect.x - (box.parent?.rect.x ?? 0);
  const shift = Math.max(
    Math.abs(offset(was) - offset(now)),
    Math.abs(was.rect.width - now.rect.width),
    Math.abs(was.rect.height - now.rect.height),
  );
  return shift <= 1 || was.animated ? 0 : Math.min(1, shift / FAR_PX);
}

export function createJudge(
  defect: Sighting,
  { head, base }: { head: Scene; base?: Scene },
  settings: Settings,
): Judge {
  const olds = base ? sight(base, settings.checks, settings) : [];
  function newsIn(scene: Scene): Sighting[] {
    const sightings = sight(scene, settings.checks, settings);
    if (base) findTwins(sightings, olds, base);
    return sightings.filter(isNew);
  }
  const known = newsIn(head).filter(({ group }) => group !== defect.group);
  const isKnown = (one: Sighting): boolean =>
    known.some(
      ({ group, candidate }) =>
        group === one.group && !isWorse({ ...one, before: candidate.amount }),
    );
  // The layout of a gap between two queries is one that nobody meant.
  const mayLoseText = 'findInBand' in defect.check;
  const countTexts = ({ boxes }: Scene): number =>
    boxes.filter((box) => box.shown && hasWords(box)).length;

  return (scene) => {
    const news = newsIn(scene);
    const keepsText = mayLoseText || countTexts(scene) >= countTexts(head);
    const shifts = scene.boxes.map((box) => {
      const was = counterpart(box, head, scene);
      return was ? shiftOf(was, box) : 0;
    });
    return {
      isSound: keepsText && news.every(isKnown),
      others: new Set(news.map(({ group }) => group)).size,
      moved: shifts.reduce((sum, shift) => sum + shift, 0),
    };
  };
}
