// The colour class nearest to the author's with which a text passes.

import { clampChroma, formatHex, oklch } from 'culori';
import { type Colour, colourOf } from '../../browser/content.ts';
import type { Box } from '../../browser/scene.ts';
import { distance, nearestColour, type Passes, writeColour } from './contrast-colour.ts';
import {
  baseColourOf,
  bearerOf,
  colourTests,
  isFarShift,
  nearestOpacity,
  STYLE_OF,
  unlike,
} from './contrast-dial.ts';
import type { Case } from './remedy.ts';
import { nearestToken, type Role, resolveColour, type Token, type Vocabulary } from './tokens.ts';
import type { ClassSwap } from './utilities-lists.ts';

const COLOUR_CLASS = /^((?:[\w-]+:)*)(text|bg)-(.+?)(?:\/(\d+))?$/;
const GREYS = /^(slate|gray|zinc|neutral|stone)$/;
const WARM = /^(orange|amber|yellow|lime|green|emerald|teal|cyan|sky)$/;
const DEEP = /^(red|blue|indigo|violet|purple|fuchsia|pink|rose)$/;
const STEPS = [50, 100, 200, 300, 400, 500, 600, 700, 800, 900, 950];
/** About how light each step of Tailwind's own palette is, in OKLCH. */
const LADDERS: [RegExp, number[]][] = [
  [GREYS, [0.985, 0.968, 0.925, 0.87, 0.71, 0.553, 0.444, 0.372, 0.275, 0.21, 0.14]],
  [WARM, [0.98, 0.96, 0.92, 0.87, 0.79, 0.72, 0.63, 0.53, 0.45, 0.39, 0.28]],
  [DEEP, [0.97, 0.94, 0.89, 0.81, 0.71, 0.63, 0.55, 0.49, 0.43, 0.38, 0.28]],
];
const PROPERTY_OF = { text: 'color', background: 'background-color' } as const;
/** An estimate may be a step off, which the proof after the build tells. */
const MAX_SHADES = 2;

function colourOfClass(name: string, role: Role, vocabulary: Vocabulary): Colour | undefined {
  const own = vocabulary.classes.get(name) ?? {};
  const themed = vocabulary.variables.get(name.replace(/^\w+-/, '--color-'));
  return resolveColour(own[PROPERTY_OF[role]] ?? themed ?? '', vocabulary, own);
}

/** The other steps of `text-gray-300`. One that the build has not emitted can only be estimated. */
function shadesOfClass(name: string, role: Role, now: Colour, vocabulary: Vocabulary): Token[] {
  const [, stem, family = ''] = /^(\w+-([a-z-]+))-\d+$/.exec(name) ?? [];
  const ladder = LADDERS.find(([families]) => families.test(family))?.[1];
  const own = oklch({ mode: 'rgb', ...now });
  const estimate = (l: number): Colour => {
    const c = GREYS.test(family) ? own.c : Math.max(own.c, 0.15);
    return colourOf(formatHex(clampChroma({ ...own, l, c }, 'oklch')));
  };
  return STEPS.flatMap((step, index) => {
    const written = `${stem}-${step}`;
    const lightness = vocabulary.isTailwindBuilt ? ladder?.[index] : undefined;
    const colour = colourOfClass(written, role, vocabulary) ?? (lightness && estimate(lightness));
    return stem && colour ? [{ written, colour: { ...colour, alpha: 1 } }] : [];
  });
}

function emittedColours(kind: string, role: Role, vocabulary: Vocabulary): Token[] {
  const names = [...vocabulary.classes.keys()].filter((name) => name.startsWith(`${kind}-`));
  return names.flatMap((written) => {
    const colour = colourOfClass(written, role, vocabulary);
    return colour ? [{ written, colour }] : [];
  });
}

function tokensFor(
  name: string,
  role: Role,
  now: Colour,
  passes: Passes,
  own: Vocabulary,
): Token[] {
  const [, , kind = '', colour, share] = COLOUR_CLASS.exec(name) ?? [];
  const plain = `${kind}-${colour}`;
  const nearest = nearestColour(now, passes);
  if (!nearest) return [];
  if (share && nearest.alpha < 1 && own.hasTailwind) {
    const tenths = Math.min(9, Math.ceil(nearest.alpha * 10));
    const solid = { ...now, alpha: tenths / 10 };
    if (passes(solid)) return [{ written: `${plain}/${tenths * 10}`, colour: solid }];
  }
  const shades = shadesOfClass(plain, role, now, own)
    .filter((shade) => passes(shade.colour))
    .sort((a, b) => distance(a.colour, now) - distance(b.colour, now));
  if (shades.length > 0) return shades.slice(0, MAX_SHADES);
  const token = nearestToken(emittedColours(kind, role, own), now, nearest, passes);
  const arbitrary = { written: `${kind}-[${writeColour(nearest, '#')}]`, colour: nearest };
  return [...(token ? [token] : []), ...(own.hasTailwind ? [arbitrary] : [])];
}

function opacitySwaps(name: string, box: Box, found: Case, own: Vocabulary): ClassSwap[] {
  const least = Math.round((nearestOpacity(found, [box], box) ?? 1) * 100);
  const exists = (percent: number): boolean =>
    own.classes.has(`opacity-${percent}`) || (own.isTailwindBuilt && percent % 10 === 0);
  const percent = [least, least + 5, least + 10, least + 15, least + 20].find(exists);
  if (!percent || percent >= 100) return [];
  const effect = { set: { opacity: String(percent / 100) } };
  return [{ remove: [name], add: [`opacity-${percent}`], effect, cost: 0.5 }];
}

/** Nothing for a class that does not give the box the colour that it has. */
export function colourSwaps(name: string, box: Box, found: Case, own: Vocabulary): ClassSwap[] {
  if (/^opacity-\d+$/.test(name)) return opacitySwaps(name, box, found, own);
  const [, variants = '', kind, rest] = COLOUR_CLASS.exec(name) ?? [];
  const role = kind === 'bg' ? 'background' : 'text';
  const bearer = bearerOf(box, role, found);
  const now = colourOf(bearer.style[STYLE_OF[role]]);
  const stated = colourOfClass(name, role, own) ?? colourOfClass(`${kind}-${rest}`, role, own);
  const isInForce = stated ? distance(stated, now) < 0.02 : /-\d+$|^\[#/.test(rest ?? '');
  if (!kind || !isInForce || now.alpha === 0) return [];

  const tests = colourTests(found, [box], [role], now);
  const olds = [baseColourOf(bearer, role, found)];
  const tokens = tests.map((test) => tokensFor(name, role, now, unlike(olds, test), own));
  const near = (tokens.find(({ length }) => length > 0) ?? []).filter(
    ({ colour }) => role === 'text' || !isFarShift(distance(colour, now)),
  );
  return near.map(({ written, colour }, rank) => ({
    remove: [name],
    add: [variants + written],
    effect: { set: { [PROPERTY_OF[role]]: writeColour(colour, '#') } },
    cost: 0.5 + rank / 10,
  }));
}
