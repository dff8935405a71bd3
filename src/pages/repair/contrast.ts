// Remedies for low contrast: the nearest value that passes, in place of the one that the change wrote.

import { colourOf, isParked } from '../../browser/content.ts';
import { type Box, lineage } from '../../browser/scene.ts';
import { counterpart } from '../../compare/match.ts';
import { entriesOf } from '../../probe/blame/attributes.ts';
import {
  contrastOf,
  distance,
  nearestWritten,
  type Passes,
  readColour,
  writeColour,
} from './contrast-colour.ts';
import {
  baseColourOf,
  bearerOf,
  colourTests,
  isFarShift,
  nearestOpacity,
  neededBy,
  STYLE_OF,
  unlike,
} from './contrast-dial.ts';
import { recolourOnGround } from './contrast-ground.ts';
import type { Case, Remedy } from './remedy.ts';
import { selectorFor } from './selectors.ts';
import { isQuery, splitDeclaration } from './sheets.ts';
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
const PAINTS =
  /^\s*(--|color|background|opacity|font|fill|(backdrop-)?filter|mix-blend|(-webkit-)?text-(shadow|fill|stroke)|box-shadow)/;
const LITERAL = /#[\da-f]{3,8}\b|\b(?:rgba?|hsla?|oklch)\([^()]*\)/gi;

/** A declaration that bears on the faulty text. */
interface Suspect {
  property: string;
  value: string;
  /** The value on the base. */
  was?: string;
  selector: string;
  within?: string[];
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
  const [property, value] = splitDeclaration(declaration);
  return { property, value };
}

function suspectsOf({ found, text }: Inquiry): Suspect[] {
  const layers = [...lineage(text)];
  const inSheets = found.changes.flatMap((change) => {
    const { kind, now, was, selector, boxes, context, isBlamed } = change;
    const box = layers.find((layer) => boxes.includes(layer));
    if (kind !== 'declaration' || !now || !box) return [];
    const cost = isBlamed ? 1 : 2;
    const within = context.filter(isQuery);
    return [{ ...split(now), was: split(was).value, selector, within, box, scope: boxes, cost }];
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

interface Choice {
  value: string;
  cost: number;
}

function colourChoices(suspect: Suspect, roles: Role[], inquiry: Inquiry): Choice[] {
  const { found, vocabulary } = inquiry;
  const { property, value, was = '', box, scope } = suspect;
  const [role = 'text'] = roles;
  const isToken = property.startsWith('--');
  const bearer = bearerOf(box, role, found);
  const computed = isToken ? undefined : colourOf(bearer.style[STYLE_OF[role]]);
  const now = resolveColour(value, vocabulary) ?? computed;
  if (!now || now.alpha === 0) return [];
  const written = readColour(value) ? value : writeColour(now, '#');
  const olds = [resolveColour(was, vocabulary), computed && baseColourOf(bearer, role, found)];

  for (const test of colourTests(found, scope, roles, now)) {
    const passes = unlike(olds, test);
    const exact = nearestWritten(written, passes);
    const nearest = exact && readColour(exact);
    if (!exact || !nearest) continue;
    if (role === 'background' && isFarShift(distance(now, nearest))) return [];
    // A token that became another would no longer be one of its own.
    const vocabularies = isToken
      ? []
      : [customProperties(vocabulary, role), usedColours(found, role)];
    const [token] = vocabularies.flatMap((all) => nearestToken(all, now, nearest, passes) ?? []);
    const own = token ? [{ value: token.written, cost: 0 }] : [];
    return [...own, { value: exact, cost: 0.5 }];
  }
  return [];
}

/** A gradient, or a shorthand with more than a colour, whose colours each move on their own. */
function layerChoices({ value }: Suspect, { text }: Inquiry): Choice[] {
  const ink = colourOf(text.style.webkitTextFillColor);
  const passes: Passes = (colour) => contrastOf(ink, colour) >= neededBy(text);
  let shift = 0;
  const moved = value.replace(LITERAL, (literal) => {
    const colour = readColour(literal);
    if (!colour || colour.alpha < 1 || passes(colour)) return literal;
    const nearest = nearestWritten(literal, passes) ?? literal;
    shift = Math.max(shift, distance(colour, readColour(nearest) ?? colour));
    return nearest;
  });
  return moved === value || isFarShift(shift) ? [] : [{ value: moved, cost: 0.5 }];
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
  const place = { property: 'color', value: '', selector, box, scope: [box], cost: 3.5 };
  return colourChoices(place, ['text'], inquiry).map((choice) => remedyOf(place, choice));
}

function remedyOf(suspect: Suspect, choice: Choice): Remedy {
  const { box, selector, within, property, value } = suspect;
  const replaces = value ? { property, value } : undefined;
  const cost = suspect.cost + choice.cost;
  return { box, selector, within, set: { [property]: choice.value }, replaces, cost };
}

/** Text that a size or a margin has pushed onto another ground needs its place back, not a colour. */
function isDisplaced({ changes }: Case): boolean {
  const blamed = changes.find(({ isBlamed, kind }) => isBlamed && kind === 'declaration');
  const declaration = blamed?.now ?? blamed?.was ?? '';
  return declaration !== '' && !PAINTS.test(declaration);
}

export async function proposeContrast(found: Case): Promise<Remedy[]> {
  const text = found.sighting.candidate.box;
  if (found.defect.rule !== 'low-contrast' || !text) return [];
  if (isDisplaced(found) || isParked(text)) return [];
  const inquiry = { found, text, vocabulary: await vocabularyOf(found) };
  const suspects = suspectsOf(inquiry);
  const replacements = suspects.flatMap((suspect) =>
    choicesFor(suspect, inquiry).map((choice) => remedyOf(suspect, choice)),
  );
  const ground = suspects.find(({ property }) => property.startsWith('background'));
  const onGround = ground ? recolourOnGround(ground, found, inquiry.vocabulary) : [];
  return [...replacements, ...onGround, ...recolourText(inquiry)];
}
