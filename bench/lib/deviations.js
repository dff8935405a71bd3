// The words in which `cases/<site>/design.js` is written.

/** Changes one of the elements that the selector matches: the first, unless `index` says. */
export function one(name, selector, property, from, to, index = 0) {
  return { name, selector, property, from, to, index };
}

/** Changes every element that the selector matches, as an edit to a shared class does. */
export function all(name, selector, property, from, to) {
  return { name, selector, property, from, to, all: true };
}

export function missing(name, selector, index = 0) {
  return { name, selector, index, missing: true };
}

/** Puts `markup` after the element. */
export function extra(name, selector, markup) {
  return { name, selector, extra: markup };
}
