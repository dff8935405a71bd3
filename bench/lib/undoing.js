// Tells a revert from a repair by the two diffs alone. It shares nothing with Lookgate's own guards.

import { parsePatch } from 'diff';

/** A declaration counts as one word, since a property with another value is something new. */
const WORD = /[\w-]+: ?[^;{}"\n]+|[\w#%.-]+/g;
const DECLARATION = /([\w-]+)\s*:\s*([\w-]+)/g;
const NEUTRAL = /^(auto|none|normal|static|initial|unset|revert|visible)$/;

const sideOf = ({ lines }, sign) =>
  lines
    .filter((line) => line.startsWith(sign))
    .map((line) => line.slice(1))
    .join('\n');

/** The matches that one side of a hunk has more often than the other. */
function surplus(hunk, sign, pattern) {
  const matchesOn = (side) =>
    (sideOf(hunk, side).match(pattern) ?? []).map((match) => match.replace(/\s+/g, ''));
  const spare = new Map();
  for (const match of matchesOn(sign === '+' ? '-' : '+')) {
    spare.set(match, (spare.get(match) ?? 0) + 1);
  }
  return matchesOn(sign).filter((match) => {
    spare.set(match, (spare.get(match) ?? 0) - 1);
    return spare.get(match) < 0;
  });
}

const hunksOf = (patch) => parsePatch(patch).flatMap(({ hunks }) => hunks);

/** How the fix takes the change back, if it does. Both are patches with no context. */
export function findUndoing(change, fix) {
  const inChange = (sign, pattern) =>
    hunksOf(change).flatMap((hunk) => surplus(hunk, sign, pattern));
  const taken = new Set(inChange('-', WORD));
  const written = new Set(inChange('+', DECLARATION).map((one) => one.split(':')[0]));
  // A declaration may move under a query that another hunk opens.
  const isConfined = hunksOf(fix).some((hunk) => /@(media|container)/.test(sideOf(hunk, '+')));
  if (isConfined) return undefined;

  for (const hunk of hunksOf(fix)) {
    const added = surplus(hunk, '+', WORD);
    const isClosing = sideOf(hunk, '-') === '' && /^\s*(<\/\w+>|})\s*$/.test(sideOf(hunk, '+'));
    if (!isClosing && added.every((word) => taken.has(word))) {
      return added.length > 0 ? `it puts back ${added.join(' ')}` : 'it only deletes';
    }
    const cancelling = surplus(hunk, '+', DECLARATION).find((declaration) => {
      const [property, value] = declaration.split(':');
      return written.has(property) && NEUTRAL.test(value);
    });
    if (cancelling) return `${cancelling} cancels a declaration of the change`;
  }
  return undefined;
}
