// Runs the checks on a scene, and finds each candidate's twin on the base.

import { visibleTextIn } from '../browser/content.ts';
import { addressOf, keyOf, roleClass } from '../browser/naming.ts';
import { type Box, closest, isInside, type Scene, subtree } from '../browser/scene.ts';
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
  /** The same for a defect and a copy of it on another element or page. */
  likeness: string;
  /** The amount of the same defect on the base, if the base has it at this width. */
  before?: number;
  /** Much like an old defect, but on an added element or at another statement. */
  isCopy?: boolean;
}

/** One plain <div> is not like another for having the same tag, so its words decide. */
function tellApart({ box, identity, severity }: Candidate): string {
  if (!box || identity || severity === 'warning') return '';
  const isRepeated = closest(box, ({ element }) => /^(li|tr)$/.test(element.tag));
  return isRepeated || box.element.id || roleClass(box.element) ? '' : visibleTextIn(box);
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
      const group = `${check.id} ${candidate.cause ?? key}`;
      return { check, candidate, scene, track, key, group, likeness: group + tellApart(candidate) };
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
  const bySignature = new Map<string, Sighting>();
  const worstAlike = new Map<string, number>();
  for (const old of olds) {
    const { identity, signature, box, amount } = old.candidate;
    byPlace.set(`${old.check.id} ${identity ?? box?.index}`, old);
    if (signature) bySignature.set(`${old.check.id} ${signature}`, old);
    worstAlike.set(old.likeness, Math.max(amount, worstAlike.get(old.likeness) ?? 0));
  }

  const unclaimed = new Set(olds);
  const claim = (sighting: Sighting, twin: Sighting | undefined): void => {
    sighting.before = twin?.candidate.amount;
    if (twin) unclaimed.delete(twin);
  };
  for (const sighting of sightings) {
    const { identity, signature, box, frame, amount } = sighting.candidate;
    const place = identity ?? matchingOf(base, sighting.scene).toBase[box?.index ?? 0];
    const twin = byPlace.get(`${sighting.check.id} ${place}`);
    // Very different mistakes share messages such as "Cannot set properties of null".
    const isElsewhere =
      frame &&
      amount === 1 &&
      twin?.candidate.amount === 1 &&
      twin.candidate.signature !== signature;
    if (isElsewhere) sighting.isCopy = true;
    else claim(sighting, twin ?? bySignature.get(`${sighting.check.id} ${signature}`));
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
    const alike = worstAlike.get(sighting.likeness);
    if (sighting.before === undefined && isAdded && alike !== undefined) {
      sighting.isCopy = !isWorse({ ...sighting, before: alike });
    }
  }
}
