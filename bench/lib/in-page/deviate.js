// Seeds one deviation, measures what it does, and remembers where it is.
import { finishAnimations, isWrapper, listDrawn } from './document.js';

const NEAR_STEPS = 3;
const OPPOSITE = { top: 'bottom', bottom: 'top', left: 'right', right: 'left' };

let culprits = [];

const boxOf = (element) => element.getBoundingClientRect();

function isSurface(element) {
  const { backgroundColor, borderWidth } = getComputedStyle(element);
  return backgroundColor !== 'rgba(0, 0, 0, 0)' || borderWidth !== '0px';
}

function isSeen(element) {
  const hasText = [...element.childNodes].some((node) => node.data?.trim());
  return hasText || isSurface(element) || element.matches('img, svg, i');
}

function facesAcross(side, one, other) {
  const [start, end] = side === 'top' || side === 'bottom' ? ['left', 'right'] : ['top', 'bottom'];
  return one[start] < other[end] && other[start] < one[end];
}

const outwards = (side) => (side === 'bottom' || side === 'right' ? 1 : -1);

/** From one side of the element to the next thing that is seen, or to the surface around it. */
function measureSpaceBeside(element, side) {
  const box = boxOf(element);
  const distances = listDrawn()
    .filter((other) => !element.contains(other))
    .filter((other) => (other.contains(element) ? isSurface(other) : isSeen(other)))
    .filter((other) => facesAcross(side, box, boxOf(other)))
    .map((other) => boxOf(other)[other.contains(element) ? side : OPPOSITE[side]])
    .map((edge) => (edge - box[side]) * outwards(side));
  return Math.min(...distances.filter((distance) => distance > -0.01));
}

function measureSpaceInside(element, side) {
  const range = document.createRange();
  range.selectNodeContents(element);
  const seen = listDrawn().filter((other) => other !== element && element.contains(other));
  const contents = [range, ...seen.filter(isSeen)];
  const edge = boxOf(element)[side];
  return Math.min(...contents.map((content) => (edge - boxOf(content)[side]) * outwards(side)));
}

/** The length that a ruler would show for the property, where there is one. */
function measureDrawn(element, property) {
  const [name, side] = property.split('-');
  if (name === 'margin') return measureSpaceBeside(element, side);
  if (name === 'padding') return measureSpaceInside(element, side);
  if (name === 'width' || name === 'height') return boxOf(element)[name];
  if (side !== 'gap') return undefined;
  return measureSpaceBeside(element.firstElementChild, name === 'row' ? 'bottom' : 'right');
}

function measure(element, property) {
  finishAnimations();
  const computed = getComputedStyle(element).getPropertyValue(property);
  return { computed, drawn: measureDrawn(element, property) };
}

/** A value as the browser computes it. */
function normalise(value) {
  if (typeof value !== 'string' || !value.startsWith('#')) return String(value);
  const probe = new Option().style;
  probe.color = value;
  return probe.color;
}

function restyle(elements, { property, from, to }) {
  const before = measure(elements[0], property);
  for (const element of elements) element.style.setProperty(property, to, 'important');
  const after = measure(elements[0], property);
  if (before.computed !== normalise(from) || after.computed !== normalise(to)) {
    throw new Error(`${property} went from ${before.computed} to ${after.computed}`);
  }
  return before.drawn === undefined ? undefined : [before.drawn, after.drawn];
}

/** Returns the drawn length before and after, where the property has one. */
export function deviate(entry) {
  const likes = listDrawn().filter((element) => element.matches(entry.selector));
  const target = likes[entry.index ?? 0];
  if (!target) throw new Error(`Nothing that is drawn matches ${entry.selector}`);
  culprits = entry.all ? likes : [target];
  if (entry.property) return restyle(culprits, entry);
  if (entry.extra) {
    target.insertAdjacentHTML('afterend', entry.extra);
    culprits = [target.nextElementSibling];
  } else {
    culprits = [target.parentElement];
    target.remove();
  }
  return undefined;
}

function lineageOf(element) {
  if (!element) return [];
  const above = lineageOf(element.parentElement);
  return isWrapper(element) ? above : [...above, element];
}

function countSteps(one, other) {
  const [ones, others] = [lineageOf(one), lineageOf(other)];
  const shared = ones.filter((element) => others.includes(element));
  return ones.length + others.length - 2 * shared.length;
}

export function isNearDeviation(selector) {
  const element = document.querySelector(selector);
  if (!element) return false;
  return culprits.some((culprit) => countSteps(culprit, element) <= NEAR_STEPS);
}
