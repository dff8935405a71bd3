// Remedies for low contrast: the nearest value that passes, in place of the one that the change wrote.

import { type Colour, colourOf } from '../../browser/content.ts';
import { type Box, lineage } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import { entriesOf } from '../../probe/blame/attributes.ts';
import {
  contrastOf,
  distance,
  isSameColour,
  nearestWritten,
  type Passes,
  readColour,
  writeColour,
} from './contrast-colour.ts';
import { colourTests, neededBy, opacityTests, STYLE_OF } from './contrast-dial.ts';
import type { Case, Remedy } from './remedy.ts';
import { selectorFor } from './selectors.ts';
import {
  customProperties,
  nearestToken,
  type Role,
  resolveColour,
  usedColours,
  type Vocabulary,
  vocabularyOf,
} from './tokens.ts';

const MAX_SUSPECTS = 4;
/** A background that has to move further than this is no longer the author's. */
export const FAR_SHIFT = 0.25;
const LITERAL = /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|oklch)\([^()]*\)/gi;

/** A declaration that bears on the faulty text. */
interface Suspect {
  property: string;
  value: string;
  /** The value on the base. */
  was?: string;
  selector: string;
  box: Box;
  scope: Box[];
  cost: number;
}

interface Inquiry {
  found: Case;
  text: Box;
  vocabulary: Vocabulary;
}

function split(declaration: string = ''): { property: string; value: string } {
  const [, property = '', value = ''] =
    /^([\w-]+)\s*:\s*(.*?)\s*(!important)?$/s.exec(declaration) ?? [];
  return { property, value };
}

function suspectsOf({ found, text }: Inquiry): Suspect[] {
  const layers = [...lineage(text)];
  const inSheets = found.changes.flatMap(({ kind, now, was, selector, boxes, isBlamed }) => {
    const box = layers.find((layer) => boxes.includes(layer));
    if (kind !== 'declaration' || !now || !box) return [];
    const cost = isBlamed ? 1 : 2;
    return [{ ...split(now), was: split(was).value, selector, box, scope: boxes, cost }];
  });
  const inline = layers.flatMap((box) => {
    const old = found.base && counterpart(box, found.base, found.head)?.element.attributes.style;
    return entriesOf('style', box.element.attributes.style ?? '').map((entry) => {
      const cost = old?.includes(entry) ? 2.5 : 1;
      return { ...split(entry), selector: selectorFor(box, found), box, scope: [box], cost };
    });
  });
  return [...inSheets, ...inline]
    .filter(({ property }) => /^(color|background(-color|-image)?|opacity|--.*)$/.test(property))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_SUSPECTS);
}

/** What a box had on the base, which a fix must not simply bring back. */
export function baseColourOf(box: Box, role: Role, { base, head }: Case): Colour | undefined {
  const old = base && counterpart(box, base, head);
  return old && colourOf(old.style[STYLE_OF[role]]);
}

export function unlike(olds: (Colour | undefined)[], passes: Passes): Passes {
  const isOld = (colour: Colour): boolean =>
    olds.some(
      (old) => old && isSameColour(old, colour) && Math.abs(old.alpha - colour.alpha) < 0.01,
    );
  return (colour) => !isOld(colour) && passes(colour);
}

interface Choice {
  value: string;
  cost: number;
}

function colourChoices(suspect: Suspect, roles: Role[], inquiry: Inquiry): Choice[] {
  const { found, vocabulary } = inquiry;
  const { property, value, was = '', box, scope } = suspect;
  const [role = 'text'] = roles;
  const isToken = property.startsWith('--');
  const computed = isToken ? undefined : colourOf(box.style[STYLE_OF[role]]);
  const now = resolveColour(value, vocabulary) ?? computed;
  if (!now || now.alpha === 0) return [];
  const written = readColour(value) ? value : writeColour(now, '#');
  const olds = [resolveColour(was, vocabulary), computed && baseColourOf(box, role, found)];

  for (const test of colourTests(found, scope, roles, now)) {
    const passes = unlike(olds, test);
    const exact = nearestWritten(written, passes);
    const nearest = exact && readColour(exact);
    if (!exact || !nearest) continue;
    const far = role === 'background' && distance(now, nearest) > FAR_SHIFT ? 2.5 : 0;
    // A token that became another would no longer be one of its own.
    const vocabularies = isToken
      ? []
      : [customProperties(vocabulary, role), usedColours(found, role)];
    const [token] = vocabularies.flatMap((all) => nearestToken(all, now, nearest, passes) ?? []);
    const own = token ? [{ value: token.written, cost: far }] : [];
    return [...own, { value: exact, cost: far + 0.5 }];
  }
  return [];
}

/** A gradient, or a shorthand with more than a colour, whose colours each move on their own. */
function layerChoices({ value }: Suspect, { text }: Inquiry): Choice[] {
  const ink = colourOf(text.style.webkitTextFillColor);
  const passes: Passes = (colour) => contrastOf(ink, colour) >= neededBy(text);
  const moved = value.replace(LITERAL, (literal) => {
    const colour = readColour(literal);
    const isFine = !colour || colour.alpha < 1 || passes(colour);
    return isFine ? literal : (nearestWritten(literal, passes) ?? literal);
  });
  return moved === value ? [] : [{ value: moved, cost: 1 }];
}

/** In steps of 5%, and never all the way, which would take the fading back. */
export function nearestOpacity(found: Case, scope: Box[], box: Box): number | undefined {
  const old = found.base && counterpart(box, found.base, found.head)?.style.opacity;
  const steps = Array.from({ length: 19 }, (_, step) => (step + 1) / 20).filter(
    (step) => step > Number(box.style.opacity) && step !== Number(old),
  );
  return opacityTests(found, scope).flatMap((passes) => steps.find(passes) ?? [])[0];
}

function choicesFor(suspect: Suspect, inquiry: Inquiry): Choice[] {
  const { property, value, scope, box } = suspect;
  if (property === 'color') return colourChoices(suspect, ['text'], inquiry);
  if (property === 'opacity') {
    const opacity = nearestOpacity(inquiry.found, scope, box);
    if (!opacity) return [];
    const number = value.startsWith('.') ? String(opacity).slice(1) : String(opacity);
    return [{ value: value.endsWith('%') ? `${Math.round(opacity * 100)}%` : number, cost: 0 }];
  }
  if (property.startsWith('--')) {
    // Text and ground may have the same colour by chance, and then the token is only one of them.
    const readings: Role[][] = [['text', 'background'], ['text'], ['background']];
    const choices = readings.map((roles) => colourChoices(suspect, roles, inquiry));
    return choices[0]?.length ? choices[0] : choices.flat();
  }
  const isPlain = readColour(value) || /^var\([^()]*\)$/.test(value);
  return isPlain ? colourChoices(suspect, ['background'], inquiry) : layerChoices(suspect, inquiry);
}

/** Keeps all that the author wrote, and gives the text a colour that reads on it. */
function recolourText(inquiry: Inquiry): Remedy[] {
  const { found, text: box } = inquiry;
  const selector = selectorFor(box, found);
  const suspect = { property: 'color', value: '', selector, box, scope: [box], cost: 3 };
  return colourChoices(suspect, ['text'], inquiry).map(({ value, cost }) => ({
    box,
    selector,
    set: { color: value },
    cost: suspect.cost + cost,
  }));
}

export async function proposeContrast(found: Case): Promise<Remedy[]> {
  const text = found.sighting.candidate.box;
  if (found.defect.rule !== 'low-contrast' || !text) return [];
  const inquiry = { found, text, vocabulary: await vocabularyOf(found) };
  const replacements = suspectsOf(inquiry).flatMap((suspect) =>
    choicesFor(suspect, inquiry).map(({ value, cost }) => ({
      box: suspect.box,
      selector: suspect.selector,
      set: { [suspect.property]: value },
      replaces: { property: suspect.property, value: suspect.value },
      cost: suspect.cost + cost,
    })),
  );
  return [...replacements, ...recolourText(inquiry)];
}
