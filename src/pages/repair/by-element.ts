// Remedies that start from what an element is, for defects that longer text or new markup made.

import { parse } from 'culori';
import { holdsContent } from '../../browser/content.ts';
import { type Box, cuts, lineage, subtree } from '../../browser/scene.ts';
import type { Case, Remedy } from './remedy.ts';
import { PSEUDO_ELEMENT, ruleOf, selectorFor } from './selectors.ts';
import { isQuery } from './sheets.ts';
import { spanOf } from './span.ts';
import { suspectsOf } from './suspects.ts';
import { setOf } from './wording.ts';

/** A shorter word, or a price, must not be broken. */
const LONG_WORD = /\S{16,}/;
const LARGE_TEXT_PX = 22;
/** A control shows well enough through a tint that is no stronger. */
const TINT_ALPHA = 0.5;

/** `isNarrow` is for the defect's widths alone. */
type Idea = {
  css: string;
  cost: number;
  isNarrow?: boolean;
  ofChildren?: boolean;
  children?: string;
};
type Ideas = (box: Box, found: Case) => (Idea | false | undefined)[];

const isRow = ({ style, children }: Box): boolean =>
  style.display.includes('flex') && !!style.flexDirection?.startsWith('row') && children.length > 1;
const isMedia = ({ element }: Box): boolean => /^(img|video|canvas|svg)$/.test(element.tag);
const isRigid = ({ element }: Box): boolean => /^(table|pre)$/.test(element.tag);
const textIn = (box: Box): string =>
  subtree(box)
    .map(({ element }) => element.text)
    .join(' ');

const sideways: Ideas = (box, { sighting }) => {
  const { subject, box: faulty } = sighting.candidate;
  const isAtFault = box === faulty || box === subject;
  const isText = isAtFault || box.lines.length > 0;
  const isItem = /flex|grid/.test(box.parent?.style.display ?? '');
  const around = [...lineage(subject ?? faulty), ...(faulty ? subtree(faulty) : [])];
  const stepsToRigid = [...lineage(around.find(isRigid))].indexOf(box);
  const holdsRigid = stepsToRigid >= 0;
  // One word can only break in its middle.
  const hasWordsToWrap = isText && /\S\s+\S/.test(textIn(box));
  const hasLongWord = isText && LONG_WORD.test(textIn(box));
  const wrapping = `white-space: ${box.element.tag === 'pre' ? 'pre-wrap' : 'normal'}`;
  const size = Number.parseFloat(box.style.fontSize ?? '');
  return [
    isMedia(box) && { css: 'max-width: 100%; height: auto', cost: 1 },
    isRow(box) && box.style.flexWrap === 'nowrap' && { css: 'flex-wrap: wrap', cost: 1.6 },
    // An item that wraps alone then fills its line.
    isRow(box) &&
      box.children.length > 3 && { css: 'flex-wrap: wrap', children: 'flex-grow: 1', cost: 2.3 },
    isAtFault && !isMedia(box) && { css: 'max-width: 100%', cost: 1.7 },
    hasLongWord && !holdsRigid && { css: 'overflow-wrap: anywhere', cost: 1.5 },
    hasWordsToWrap && { css: wrapping, cost: 1.9 },
    isItem && { css: 'min-width: 0', cost: 1.9 },
    holdsRigid &&
      box.element.tag !== 'table' && { css: 'overflow-x: auto', cost: 1.2 + stepsToRigid / 5 },
    isAtFault && { css: 'box-sizing: border-box', cost: 2.2 },
    isAtFault && { css: 'max-width: 100%; box-sizing: border-box', cost: 2.4 },
    hasWordsToWrap && { css: `${wrapping}; height: auto`, cost: 2.8 },
    hasLongWord && { css: `${wrapping}; overflow-wrap: anywhere`, cost: 2.8 },
    isAtFault && { css: 'min-width: fit-content', cost: 3.1 },
    box.style.display === 'grid' && {
      css: 'grid-template-columns: minmax(0, 1fr)',
      cost: 3.4,
      isNarrow: true,
    },
    isRow(box) && { css: 'flex-wrap: wrap; height: auto', cost: 3 },
    isRow(box) && { css: 'flex-direction: column', cost: 4, isNarrow: true },
    isRow(box) && { css: 'min-width: 0; overflow-x: auto', cost: 4.5 },
    ...[0.85, 0.7].map(
      (share) =>
        size >= LARGE_TEXT_PX && {
          css: `font-size: ${Math.round(size * share)}px`,
          cost: 4.4 - share,
          isNarrow: true,
        },
    ),
  ];
};

const downwards: Ideas = (box) => [
  !isMedia(box) && { css: `height: auto; min-height: ${Math.round(box.rect.height)}px`, cost: 3 },
  cuts(box.style.overflowY) && { css: 'overflow-y: auto', cost: 3.8 },
  box.style.position === 'fixed' && { css: 'max-height: 100vh; overflow-y: auto', cost: 3 },
];

const anyWay: Ideas = (box, found) => [...sideways(box, found), ...downwards(box, found)];

const isOnTop: Ideas = (box, found) => [
  ...anyWay(box, found),
  box.lines.length > 1 && { css: 'line-height: 1.2', cost: 3 },
  /absolute|fixed/.test(box.style.position) &&
    holdsContent(box) && { css: 'position: static', cost: 4, isNarrow: true },
];

const isSeeThrough = (colour: string): boolean => {
  const parsed = parse(colour);
  return parsed !== undefined && (parsed.alpha ?? 1) <= TINT_ALPHA;
};

const covering: Ideas = (box, found) => {
  const control = found.sighting.candidate.box;
  const isDecoration = box.index === control?.coveredBy && !holdsContent(box) && !box.pseudo;
  const isClear = box.opacity <= TINT_ALPHA || isSeeThrough(box.style.backgroundColor);
  return [
    isDecoration && isClear && { css: 'pointer-events: none', cost: 1 },
    isDecoration && box.style.position !== 'static' && { css: 'z-index: -1', cost: 2.5 },
    ...isOnTop(box, found),
  ];
};

const IDEAS: Record<string, Ideas> = {
  'page-overflow': sideways,
  'text-overflow': anyWay,
  clipped: anyWay,
  overlap: isOnTop,
  'covered-control': covering,
  'distorted-image': (box) => [
    box.image && { css: 'object-fit: cover', cost: 1.2 },
    box.image && { css: 'height: auto', cost: 1.3 },
    box.image && { css: 'width: auto', cost: 2 },
  ],
  'orphan-wrap': (box) =>
    isRow(box) && box.children.length > 3
      ? [
          { css: 'flex: 1 1 0', cost: 2, ofChildren: true },
          { css: 'flex-wrap: nowrap', cost: 2.4 },
          { css: 'flex-basis: 40%', cost: 3, ofChildren: true, isNarrow: true },
        ]
      : [],
};

/** A pseudo-element has no box, so only the rule that made it can name it. */
function forPseudoElements({ defect, changes, sighting, head }: Case): Remedy[] {
  const cover = head.boxOf.get(sighting.candidate.box?.coveredBy ?? -1);
  if (defect.rule !== 'covered-control' || !cover?.pseudo) return [];
  const change = changes.find(
    ({ selector, boxes }) => PSEUDO_ELEMENT.test(selector) && boxes.includes(cover),
  );
  if (!change) return [];
  const place = { box: cover, selector: change.selector, within: change.context.filter(isQuery) };
  const colours = cover.pseudo.flatMap(({ backdrop }) => backdrop?.match(/\w+\([^()]*\)/g) ?? []);
  const behind = { ...place, set: { 'z-index': '-1' }, cost: 2.5 };
  return colours.every(isSeeThrough)
    ? [{ ...place, set: { 'pointer-events': 'none' }, cost: 1 }, behind]
    : [behind];
}

export function proposeForElements(found: Case): Remedy[] {
  const ideasFor = IDEAS[found.defect.rule];
  if (!ideasFor) return [];
  const span = spanOf(found);
  const remedies = [...suspectsOf(found)].flatMap(([box, distance]) => {
    const rule = ruleOf(box, found);
    const within = rule?.isBlamed ? rule.context.filter(isQuery) : [];
    return ideasFor(box, found).flatMap((idea): Remedy[] => {
      if (!idea || (idea.isNarrow && !span)) return [];
      const selector = selectorFor(box, found) + (idea.ofChildren ? ' > *' : '');
      const widths = idea.isNarrow ? span : undefined;
      const children = idea.children ? setOf(idea.children) : undefined;
      return [
        {
          box,
          selector,
          within,
          widths,
          children,
          set: setOf(idea.css),
          cost: idea.cost + distance,
        },
      ];
    });
  });
  return [...forPseudoElements(found), ...remedies];
}
