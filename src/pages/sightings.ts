// Runs the checks on a scene, and finds each candidate's twin on the base.

import { addressOf, keyOf } from '../browser/naming.ts';
import { type Box, isInside, type Scene, subtree } from '../browser/scene.ts';
import type { Candidate, Check } from '../checks/check.ts';
import { counterpart, matchingOf } from '../compare/match.ts';
import type { Settings } from './settings.ts';

/** A candidate at one width. */
export interface Sighting {
  check: Check;
  candidate: Candidate;
  scene: Scene;
  /** The same at every width: the rule and the element's place in the tree. */
  track: string;
  /** The same after unrelated edits: what the finding's id hashes. */
  key: string;
  /** The same for all that is told as one defect on this page. */
  group: string;
  /** The amount of the same defect on the base, if the base has it at this width. */
  before?: number;
  /** On an element that the change added, and just like an old defect on another. */
  isCopy?: boolean;
}

export function toSightings(
  check: Check,
  candidates: Candidate[],
  scene: Scene,
  settings: Settings,
): Sighting[] {
  return candidates
    .filter(({ box, subject }) => !settings.isAllowed(check.id, scene.log.route, [box, subject]))
    .map((candidate) => {
      const index = candidate.box?.index ?? 0;
      const key = candidate.identity ?? keyOf(scene.elements, index);
      const track = `${check.id} ${candidate.identity ?? addressOf(scene.elements, index)}`;
      return {
        check,
        candidate,
        scene,
        track,
        key,
        group: `${check.id} ${candidate.cause ?? key}`,
      };
    });
}

export function sight(scene: Scene, checks: Check[], settings: Settings): Sighting[] {
  scene.log.problems = scene.log.problems.filter(({ message }) => !settings.isIgnored(message));
  return checks.flatMap((check) =>
    'find' in check ? toSightings(check, check.find(scene), scene, settings) : [],
  );
}

export function isWorse({ check, candidate, before = 0 }: Sighting): boolean {
  return candidate.amount - before > check.tolerance(before);
}

/** Fills in `before` and `isCopy` on the head's sightings. */
export function findTwins(sightings: Sighting[], olds: Sighting[], base: Scene): void {
  const byPlace = new Map<string, Sighting>();
  const worstByGroup = new Map<string, number>();
  for (const old of olds) {
    const { identity, box, amount } = old.candidate;
    byPlace.set(`${old.check.id} ${identity ?? box?.index}`, old);
    for (const name of [old.group, `${old.check.id} ${old.key}`]) {
      worstByGroup.set(name, Math.max(amount, worstByGroup.get(name) ?? 0));
    }
  }

  const unclaimed = new Set(olds);
  const claim = (sighting: Sighting, twin: Sighting | undefined): void => {
    sighting.before = twin?.candidate.amount;
    if (twin) unclaimed.delete(twin);
  };
  for (const sighting of sightings) {
    const { identity, box } = sighting.candidate;
    const place = identity ?? matchingOf(base, sighting.scene).toBase[box?.index ?? 0];
    claim(sighting, byPlace.get(`${sighting.check.id} ${place}`));
  }

  for (const sighting of sightings) {
    const { check, candidate, scene } = sighting;
    if (sighting.before !== undefined || candidate.identity || !candidate.box) continue;
    const isAdded = (matchingOf(base, scene).toBase[candidate.box.index] ?? -1) < 0;

    // A wrapper added or taken away moves the blame up or down, and the defect is the same.
    if (!check.steady) {
      const paired = subtree(candidate.box).find((box) => counterpart(box, base, scene));
      const inBase = paired && counterpart(paired, base, scene);
      const isNested = (box: Box | undefined): boolean =>
        !!box && !!inBase && (isInside(box, inBase) || isInside(inBase, box));
      claim(
        sighting,
        [...unclaimed].find((old) => old.check === check && isNested(old.candidate.box)),
      );
    }
    const alike =
      worstByGroup.get(sighting.group) ?? worstByGroup.get(`${check.id} ${sighting.key}`);
    if (sighting.before === undefined && isAdded && alike !== undefined) {
      sighting.isCopy = !isWorse({ ...sighting, before: alike });
    }
  }
}
