// A repair of layout or contrast keeps what the author declared, in some form.

import { type Declaration, isSameValue, listDeclarations } from './declarations.ts';
import { type EditedFile, excerpt, minus } from './source.ts';

/** As if nothing were declared. */
const NEUTRAL =
  /^(auto|normal|none|initial|unset|inherit|revert(-layer)?|static|0(px)?|currentcolor)$/;
const NEUTRAL_OF: Record<string, RegExp> = {
  width: /^100%$/,
  'max-width': /^100%$/,
  w: /^full$/,
};
const KEEP = "Keep the author's value and make it fit";

const keyOf = ({ scope, condition, property, value }: Declaration): string =>
  JSON.stringify([scope, condition, property, value]);

/** `max-width` says what `width` said. */
const familyOf = ({ property }: Declaration): string =>
  property
    .replace(/^(min|max)-/, '')
    .replace(/^(flex-basis|flex|inline-size)$/, 'width')
    .replace(/^(margin|padding|grid|overflow)-.*/, '$1');

const isKin = (a: Declaration, b: Declaration): boolean =>
  a.scope === b.scope && familyOf(a) === familyOf(b);

const isSameSetting = (a: Declaration, b: Declaration): boolean =>
  a.scope === b.scope && a.condition === b.condition && a.property === b.property;

function isNeutral({ property, value }: Declaration): boolean {
  if (property === 'flex-shrink' || property === 'opacity') return value === '1';
  return NEUTRAL.test(value) || (NEUTRAL_OF[property]?.test(value) ?? false);
}

/** A token stands for its value. */
function resolver(all: Declaration[]): (value: string) => string {
  return (value) => {
    const name = /^var\(\s*(--[\w-]+)\s*\)$|^([$@][\w-]+)$/.exec(value)?.slice(1).join('');
    return (name && all.find(({ property }) => property === name)?.value) || value;
  };
}

export function findStyleRevert({ path, ...texts }: EditedFile): string | undefined {
  const base = listDeclarations(path, texts.base ?? '');
  const head = listDeclarations(path, texts.head);
  const fixed = listDeclarations(path, texts.fixed);
  const authorAdded = minus(head, base, keyOf);
  const authorRemoved = minus(base, head, keyOf);
  const fixAdded = minus(fixed, head, keyOf);
  const fixRemoved = new Set(minus(head, fixed, keyOf).map(keyOf));
  const [onBase, onFixed] = [resolver(base), resolver(fixed)];

  const restoredBy = (added: Declaration): Declaration | undefined =>
    authorRemoved.find(
      (old) => isSameSetting(old, added) && isSameValue(onBase(old.value), onFixed(added.value)),
    );
  const own = fixAdded.filter((added) => !restoredBy(added));
  const isCarried = ({ value, scope }: Declaration): boolean =>
    own.some(
      (added) =>
        (added.scope === scope || /\d/.test(value)) &&
        (added.value === value || added.value.split(/[(), ]+/).includes(value)),
    );
  const isDropped = (declared: Declaration): boolean =>
    fixRemoved.has(keyOf(declared)) ||
    (!declared.isClass && fixAdded.some((added) => isSameSetting(added, declared)));
  const survives = (declared: Declaration): boolean => !isDropped(declared) || isCarried(declared);

  for (const added of fixAdded) {
    const old = restoredBy(added);
    if (!old || authorAdded.some((one) => isKin(one, added) && survives(one))) continue;
    return `it reverts the change: ${excerpt(added.text)} in ${path} puts back the base's ${excerpt(old.text)}. ${KEEP}`;
  }
  for (const declared of authorAdded.filter((one) => !survives(one))) {
    // One that only stood in the way of another, as `flex: none` does for a width, may go.
    const isAside = authorAdded.some((other) => other.scope === declared.scope && isCarried(other));
    const isHeir = (added: Declaration): boolean =>
      isKin(added, declared) || (!!declared.isClass && added.scope === declared.scope);
    const heirs = own.filter(isHeir);
    // All the room there is, which is what 100vw was meant to say.
    const meantFull = /^(100[dsl]?vw|screen)$/.test(declared.value) && heirs.length > 0;
    if (isAside || meantFull || heirs.some((heir) => !isNeutral(heir) || isNeutral(declared)))
      continue;
    const how = heirs[0] ? `cancels with ${excerpt(heirs[0].text)}` : 'deletes';
    return `it reverts the change: in ${path} it ${how} the added ${excerpt(declared.text)}. ${KEEP}`;
  }
  return undefined;
}
