// What is wrong with a contract whose shape is right, as far as that shows without a browser.

import { Script } from 'node:vm';
import { FileMistake } from '../config/yaml.ts';
import { messageOf } from '../report/errors.ts';
import {
  type Assertion,
  otherOf,
  partsOf,
  type Scenario,
  type StepAction,
  targetOf,
} from './contract.ts';
import { findRoleMistake } from './roles.ts';
import { findSelectorDoubt, findSelectorMistake } from './selectors.ts';

type Part = Assertion | StepAction;

/** About one key of an action or assertion. */
export interface Remark {
  key: string;
  message: string;
}

const NEEDS_NO_ELEMENT = ['press', 'scroll', 'wait', 'navigate', 'eval', 'custom'];
const RANGES = ['', 'Width', 'Height', 'Gap'].map((name) => [`min${name}`, `max${name}`] as const);
const ALWAYS_TRUE = /^\s*return\s+(true|\{\s*pass:\s*true\s*\})\s*;?\s*$/;

function aboutSelectors(part: Part, find: (selector: string) => string | undefined): Remark[] {
  const selectors = {
    selector: part.selector,
    childSelector: part.type === 'content' ? part.childSelector : undefined,
    to: part.type === 'position' ? otherOf(part).selector : undefined,
  };
  return Object.entries(selectors).flatMap(([key, selector]) => {
    const message = selector && find(selector);
    return message ? { key, message } : [];
  });
}

function aboutRoles(part: Part): Remark[] {
  const roles = {
    role: part.role,
    filter: part.filter?.role,
    to: part.type === 'position' ? otherOf(part).role : undefined,
  };
  return Object.entries(roles).flatMap(([key, role]) => {
    const message = role && findRoleMistake(role);
    return message ? { key, message } : [];
  });
}

function aboutScript(part: Part): Remark[] {
  if (!('script' in part)) return [];
  try {
    // Compiled, and never run.
    new Script(`(async function () {\n${part.script}\n})`);
    return [];
  } catch (error) {
    return [{ key: 'script', message: `the script does not parse: ${messageOf(error)}.` }];
  }
}

function aboutRanges(part: Part): Remark[] {
  const values: Record<string, unknown> = { ...part };
  return RANGES.filter(([min, max]) => Number(values[min]) > Number(values[max])).map(
    ([min, max]) => ({ key: min, message: `${min} is more than ${max}, so nothing can pass.` }),
  );
}

function aboutTargets(part: Part): Remark[] {
  const remedy = 'Give it "selector", "role" or "text".';
  if (part.name !== undefined && !part.role) {
    return [{ key: 'name', message: '"name" needs "role", as in role: button.' }];
  }
  if (!targetOf(part) && !NEEDS_NO_ELEMENT.includes(part.type)) {
    return [{ key: 'type', message: `${part.type} names no element. ${remedy}` }];
  }
  if (part.type !== 'position' || targetOf(otherOf(part))) return [];
  return [{ key: 'to', message: `"to" names no element. ${remedy}` }];
}

export function findMistakes(part: Part): Remark[] {
  return [
    ...aboutTargets(part),
    ...aboutSelectors(part, findSelectorMistake),
    ...aboutRoles(part),
    ...aboutScript(part),
    ...aboutRanges(part),
  ];
}

/** What it lacks, if it asks for nothing of its own. */
function lackOf(part: Part): string | undefined {
  switch (part.type) {
    case 'count':
    case 'lines':
      return (part.equals ?? part.max) === undefined && !part.min
        ? 'Give it equals, min or max'
        : undefined;
    case 'style':
      return (part.equals ?? part.min ?? part.max) === undefined
        ? 'Give it equals, min or max'
        : undefined;
    case 'rect':
      return (part.maxWidth ?? part.maxHeight) === undefined && !part.minWidth && !part.minHeight
        ? 'Give it minWidth, maxWidth, minHeight or maxHeight'
        : undefined;
    case 'content':
      return part.contains || part.minChildren || part.childSelector
        ? undefined
        : 'Give it contains or minChildren';
    case 'overflow':
      return part.allowX && part.allowY ? 'Take out allowX or allowY' : undefined;
    case 'custom':
      return ALWAYS_TRUE.test(part.script) ? 'Return what the script finds on the page' : undefined;
    default:
      return undefined;
  }
}

export function findDoubts(part: Part): Remark[] {
  const remarks = aboutSelectors(part, findSelectorDoubt);
  const lack = lackOf(part);
  if (lack) remarks.push({ key: 'type', message: `this ${part.type} cannot fail. ${lack}.` });
  if (part.type === 'custom' && !/\breturn\b/.test(part.script)) {
    remarks.push({ key: 'script', message: 'the script has no return, so it cannot pass.' });
  }
  return remarks;
}

function repeatedIds(path: string, items: { id?: string; line: number }[]): FileMistake[] {
  return items.flatMap((item) => {
    const first = items.find(({ id }) => id === item.id);
    if (item.id === undefined || first === item) return [];
    const problem = `the id "${item.id}" is used on line ${first?.line} too. Rename one.`;
    return new FileMistake(path, item.line, problem);
  });
}

export function findDuplicates(scenarios: Scenario[]): FileMistake[] {
  return [
    ...repeatedIds(scenarios[0]?.path ?? '', scenarios),
    ...scenarios.flatMap((scenario) => repeatedIds(scenario.path, partsOf(scenario))),
  ];
}
