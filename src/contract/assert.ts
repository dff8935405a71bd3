// Holds one assertion against a live page.

import type { Inquiry, Inspection } from '../browser/action-facts.ts';
import { ActionFailure, describeTarget, evaluate, retrying } from '../browser/actions.ts';
import { isVisible, visibleRectOf } from '../browser/content.ts';
import { isEmpty } from '../browser/rect.ts';
import { type Box, type Scene, subtree } from '../browser/scene.ts';
import type { Tab } from '../browser/tab.ts';
import { askAbout, find, type Target } from '../browser/targets.ts';
import { holds } from '../probe/prove.ts';
import { type Assertion, type AssertionOf, otherOf, targetOf } from './contract.ts';
import { quoted } from './expectation.ts';
import {
  judgeClipping,
  judgeFold,
  judgeLines,
  judgeOcclusion,
  judgeOverflow,
  judgePosition,
  judgeRect,
} from './geometry.ts';
import { isWithinBounds, type Judgement, missing } from './judgement.ts';

interface Subject {
  tab: Tab;
  scene: Scene;
  facts: Inspection;
  /** Absent where it is not rendered. */
  box?: Box;
}

export interface Attempt extends Judgement {
  /** In which its boxes were measured. */
  scene?: Scene;
}

const collapsed = (text: string): string => text.normalize().replace(/\s+/g, ' ').trim();

const kebabCase = (name: string): string =>
  name.startsWith('--') ? name : name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function inquiryOf(assertion: Assertion): Inquiry {
  if (assertion.type !== 'style') return { cover: assertion.type === 'occlusion' };
  return { property: kebabCase(assertion.property), value: assertion.equals };
}

const inspect = async (
  tab: Tab,
  target: Target,
  inquiry: Inquiry = {},
): Promise<Inspection | null> => askAbout(tab, await find(tab, target), 'inspect', inquiry);

async function judgeScript(tab: Tab, assertion: AssertionOf<'custom'>): Promise<Judgement> {
  const result = await evaluate(tab, assertion.script, targetOf(assertion));
  const isObject = typeof result === 'object' && result !== null;
  const { pass, reason } = (isObject ? result : { pass: result }) as Record<string, unknown>;
  const told = reason ? `: ${collapsed(String(reason))}` : '';
  const passes = isObject && !('pass' in result) ? false : Boolean(pass);
  const value = isObject && !('pass' in result) ? 'neither a boolean nor { pass }' : String(pass);
  return { passes, measured: `the script returned ${value}${told}` };
}

async function judgeContent(
  assertion: AssertionOf<'content'>,
  { tab, facts }: Subject,
): Promise<Judgement> {
  const { contains = '', childSelector, minChildren = childSelector ? 1 : 0 } = assertion;
  const text = collapsed(facts.text);
  const inside =
    childSelector && (await find(tab, assertion)).nth(facts.match).locator(childSelector);
  const children = inside
    ? ((await askAbout(tab, inside, 'inspect', {}))?.count ?? 0)
    : facts.children;
  const measured = [
    contains && `its text is ${quoted(text)}`,
    minChildren > 0 && `it holds ${children}`,
  ];
  return {
    passes: text.includes(collapsed(contains)) && children >= minChildren,
    measured: measured.filter(Boolean).join(' and ') || 'it exists',
  };
}

function judgeStyle({ equals, min, max }: AssertionOf<'style'>, { style }: Inspection): Judgement {
  const { actual = '', wanted = equals } = style ?? {};
  if (actual === '') return { passes: false, measured: 'it has no such property' };
  const plain = (value: string): string => value.replace(/["'\s]/g, '').toLowerCase();
  const isEqual =
    wanted === undefined || [wanted, `${wanted}px`].map(plain).includes(plain(actual));
  const isInRange =
    (min ?? max) === undefined || isWithinBounds(Number.parseFloat(actual), { min, max });
  return { passes: isEqual && isInRange, measured: `it is ${actual}` };
}

async function judgeIcon(tab: Tab, box: Box): Promise<Judgement> {
  const boxes = subtree(box).filter(isVisible);
  const explains = { rules: ['broken-image', 'missing-glyph'], boxes };
  if (boxes.some(({ image }) => image?.broken)) {
    return { passes: false, measured: 'its image does not load', explains };
  }
  if (boxes.some(({ missingGlyphs }) => missingGlyphs)) {
    return { passes: false, measured: 'no font has its character', explains };
  }
  // A button's own background draws too, so the picture inside it is what counts.
  const icon = boxes.find(({ element }) => /^(svg|img|canvas)$/.test(element.tag)) ?? box;
  const passes = await holds(tab, { box: icon, area: visibleRectOf(icon) });
  return { passes, measured: passes ? 'it draws' : 'it draws no pixel' };
}

async function judgeBox(assertion: Assertion, subject: Subject): Promise<Judgement> {
  const { tab, scene, facts, box } = subject;
  // An empty box has a size too, and may be meant to be empty.
  if (assertion.type === 'rect' && box) return judgeRect(assertion, box);
  if (box?.shown && isEmpty(box.rect)) return missing('it has no width or no height');
  if (!box?.shown || !facts.shows) return missing('it is not visible');
  switch (assertion.type) {
    case 'clipping':
      return judgeClipping(box, scene);
    case 'overflow':
      return judgeOverflow(assertion, box, facts.overflow);
    case 'occlusion':
      return judgeOcclusion(box, facts.cover, scene);
    case 'icon':
      return judgeIcon(tab, box);
    case 'lines':
      return judgeLines(assertion, box);
    case 'aboveFold':
      return judgeFold(box, scene);
    case 'position': {
      const target = otherOf(assertion);
      const other = scene.boxOf.get((await inspect(tab, target))?.element ?? -1);
      if (other?.shown) return judgePosition(assertion, box, other);
      return { passes: false, measured: `${describeTarget(target)} does not show` };
    }
    default:
      return isVisible(box)
        ? { passes: true, measured: 'it shows' }
        : { ...judgeClipping(box, scene), passes: false };
  }
}

async function judgeSubject(assertion: Assertion, subject: Subject): Promise<Judgement> {
  const { tab, facts } = subject;
  switch (assertion.type) {
    case 'exists':
      return { passes: true, measured: 'it exists' };
    case 'absent':
      return { passes: true, measured: 'it is hidden' };
    case 'count':
      return judgeCount(assertion, facts.count);
    case 'content':
      return judgeContent(assertion, subject);
    case 'style':
      return judgeStyle(assertion, facts);
    case 'custom':
      return judgeScript(tab, assertion);
    default:
      return judgeBox(assertion, subject);
  }
}

function judgeCount(assertion: AssertionOf<'count'>, count: number): Judgement {
  return { passes: isWithinBounds(count, assertion), measured: `it matches ${count}` };
}

function judgeNoMatch(assertion: Assertion): Judgement {
  if (assertion.type === 'absent') return { passes: true, measured: 'nothing matches' };
  if (assertion.type === 'count') return { ...judgeCount(assertion, 0), isMissing: true };
  return missing('nothing matches');
}

/** Of all the matches, the first that a visitor sees. */
async function findShown(tab: Tab, assertion: Assertion): Promise<Attempt | undefined> {
  const matches = await find(tab, assertion);
  const own = await askAbout(tab, matches, 'indexes');
  const inner = await askAbout(tab, matches.locator('*'), 'indexes');
  const scene = await tab.scene();
  const boxesOf = (indexes: number[]): Box[] => indexes.flatMap((at) => scene.boxOf.get(at) ?? []);
  // A wrapper may have no size while the dialog inside it shows.
  const isBoxless = boxesOf(own).every(({ style }) => style.display === 'contents');
  const isToldByContent = assertion.type === 'absent' || isBoxless;
  const box = boxesOf(isToldByContent ? [...own, ...inner] : own).find(isVisible);
  if (!box) return undefined;
  const measured = 'it shows';
  const evidence = { box, marks: [{ area: box.rect, note: measured }] };
  return { passes: assertion.type === 'visible', measured, scene, evidence };
}

async function attempt(tab: Tab, assertion: Assertion): Promise<Attempt> {
  const target = targetOf(assertion);
  if (!target && assertion.type === 'custom') return judgeScript(tab, assertion);
  const facts = await inspect(tab, target ?? {}, inquiryOf(assertion));
  if (!facts) return judgeNoMatch(assertion);
  const isAboutShowing = assertion.type === 'visible' || assertion.type === 'absent';
  const shown = isAboutShowing && (await findShown(tab, assertion));
  if (shown) return shown;
  const scene = await tab.scene();
  const box = scene.boxOf.get(facts.element ?? -1);
  const judgement = await judgeSubject(assertion, { tab, scene, facts, box });
  const evidence = box && { box, marks: [{ area: box.rect, note: judgement.measured }] };
  return { scene, ...(!judgement.isMissing && { evidence }), ...judgement };
}

/** Tries again until it passes or its time is up. */
export function assert(tab: Tab, assertion: Assertion): Promise<Attempt> {
  const once = (): Promise<Attempt> =>
    attempt(tab, assertion).catch((error: unknown) => {
      if (!(error instanceof ActionFailure)) throw error;
      return { passes: false, measured: error.message };
    });
  return retrying(tab, once, ({ passes }) => passes, assertion.timeout);
}
