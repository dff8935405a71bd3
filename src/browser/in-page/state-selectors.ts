// The elements that a selector may match once something is open.

import type { Root } from './tree.ts';

const CONDITION = /(?<!\\)(::?[\w-]+(\((?:[^()]|\([^()]*\))*\))?|\[(?!data-(v|astro)-)[^\]]*\])/g;
const CLASS = /(?<!\\)\.((?:\\.|[\w-])+)/g;
const STATE = /^(is-|has-)|(^|-)(open|opened|show|shown|active|visible|expanded|toggled|in)$/;

function withoutState(compound: string, isLast: boolean, roots: Root[]): string {
  if (/^:(root|host)/.test(compound)) return ':root';
  const bare = compound.replace(CONDITION, '');
  const isThere = (name: string): boolean => roots.some((root) => root.querySelector(name));
  const rest = bare.replace(CLASS, (name, word) =>
    STATE.test(word) || !isThere(name) ? '' : name,
  );
  // Without its class, `a.brand` is any link, and `.card` anything.
  if (/[.#[]/.test(rest)) return rest;
  const isState = [...bare.matchAll(CLASS)].every(([, word = '']) => STATE.test(word));
  if (isState && (rest || !isLast)) return rest || '*';
  return bare || compound;
}

export function matchesOnceOpen(selector: string, roots: Root[]): Set<Element> {
  try {
    const tokens =
      selector.match(/[>+~]|(?:\\.|\[[^\]]*\]|\((?:[^()]|\([^()]*\))*\)|[^\s>+~])+/g) ?? [];
    const loose = tokens.map((token, index) =>
      /^[>+~]$/.test(token) ? token : withoutState(token, index === tokens.length - 1, roots),
    );
    return new Set(roots.flatMap((root) => [...root.querySelectorAll(loose.join(' '))]));
  } catch {
    // The browser drops such a rule too.
    return new Set();
  }
}
