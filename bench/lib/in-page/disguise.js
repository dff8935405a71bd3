// Makes a page differ from its design in all that a comparison must overlook.
import { describeLayout, listDrawn, serialise, WRAPPER_CLASS } from './document.js';

const WRAPPER_TRIES = 30;
const LATIN = 'aaeeiioubcdfghlmnprstv';
const PERSIAN = 'ابتدرسشفکلمنوهی';
const DIGITS = '0123456789';
// The HTML parser would move a wrapper out of these, or they take no elements.
const UNWRAPPABLE = 'p *, table, table *, select *, svg, br';

function createRandom(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const pick = (items, random) => items[Math.floor(random() * items.length)];

function alphabetOf(text) {
  if (/\p{Script=Arabic}/u.test(text)) return PERSIAN;
  return /\p{L}/u.test(text) ? LATIN : DIGITS;
}

function reword(text, random) {
  const old = text.trim().replace(/\s+/g, ' ');
  if (!/[\p{L}\p{N}]/u.test(old)) return text;
  const length = Math.max(1, Math.round(old.length * (0.6 + 0.9 * random())));
  const alphabet = alphabetOf(old);
  let words = '';
  while (words.length < length) {
    const wordLength = words.length - words.lastIndexOf(' ') - 1;
    const endsWord = wordLength > 2 + random() * 6 && words.length < length - 1;
    words += endsWord && old.includes(' ') ? ' ' : pick(alphabet, random);
  }
  if (/^\p{Lu}/u.test(old)) words = words[0].toUpperCase() + words.slice(1);
  return text.replace(text.trim(), words);
}

/** A function that shows the other words, or the page's own. */
function prepareWords(random) {
  const nodes = listDrawn().flatMap((element) => [
    ...[...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE),
    ...[...element.attributes].filter(({ name }) => name === 'placeholder'),
  ]);
  const texts = nodes.map((node) => ({
    node,
    own: node.nodeValue,
    other: reword(node.nodeValue, random),
  }));
  return (which) => {
    for (const text of texts) text.node.nodeValue = text[which];
  };
}

function drawPicture(width, height, random) {
  const colour = () => `hsl(${Math.floor(random() * 360)} 60% 50%)`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <rect width="100%" height="100%" fill="${colour()}"/>
    <circle cx="40%" cy="45%" r="30%" fill="${colour()}"/></svg>`;
  return `data:image/svg+xml;base64,${btoa(svg)}`;
}

function replacePictures(random) {
  for (const element of listDrawn()) {
    if (element.naturalWidth > 0) {
      element.src = drawPicture(element.naturalWidth, element.naturalHeight, random);
    }
    // A data URL in a stylesheet is a control's tick or arrow.
    if (getComputedStyle(element).backgroundImage.startsWith('url("http')) {
      element.style.backgroundImage = `url("${drawPicture(600, 800, random)}")`;
    }
  }
}

/** Wraps the element or its content, and returns the wrapper. */
function wrap(element, random) {
  const isInside = element.hasChildNodes() && random() < 0.5;
  const nodes = isInside ? [...element.childNodes] : [element];
  const isInline = isInside ? element.matches('p') || !element.firstElementChild : false;
  const wrapper = document.createElement(isInline ? 'span' : 'div');
  wrapper.className = WRAPPER_CLASS;
  nodes[0].before(wrapper);
  wrapper.append(...nodes);
  return wrapper;
}

/** Keeps only the wrappers that change nothing, with either set of words. */
function addWrappers(showWords, random) {
  function describeBoth() {
    showWords('other');
    const other = describeLayout();
    showWords('own');
    return other + describeLayout();
  }
  const layout = describeBoth();
  const candidates = listDrawn().filter((element) => !element.matches(UNWRAPPABLE));
  for (let tries = 0; tries < WRAPPER_TRIES; tries++) {
    const wrapper = wrap(pick(candidates, random), random);
    if (describeBoth() !== layout) wrapper.replaceWith(...wrapper.childNodes);
  }
  return document.getElementsByClassName(WRAPPER_CLASS).length;
}

/** The page's markup with wrappers only, and with other words and pictures as well. */
export function disguise(seed) {
  const random = createRandom(seed);
  const showWords = prepareWords(random);
  const wrappers = addWrappers(showWords, random);
  const wrapped = serialise();
  showWords('other');
  replacePictures(random);
  return { wrappers, wrapped, disguised: serialise() };
}
