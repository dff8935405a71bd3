// What contracts ask for, whatever their wording, order and files. This tells two versions apart.

import type { Assertion, Scenario, StepAction } from './contract.ts';

/** One action or assertion, on one page, at one width, after certain actions. */
export interface Demand {
  scenario: Scenario;
  part: Assertion | StepAction;
  width: number;
  /** All but its width and its limits. */
  subject: string;
  limits: Record<string, number>;
}

const WORDING = ['id', 'desc', 'line', 'addedAt', 'isWithdrawn'];
const LIMIT = /^(min|max)/;

/** zod gives keys in the order of its shapes, so equal parts give equal text. */
const entriesOf = (part: object): [string, unknown][] =>
  Object.entries(part).filter(([key, value]) => value !== undefined && !WORDING.includes(key));

export function demandsOf(scenario: Scenario): Demand[] {
  const done: unknown[] = [];
  const demands: Demand[] = [];
  function add(part: Demand['part']): void {
    const entries = entriesOf(part);
    const rest = entries.filter(([key]) => !LIMIT.test(key));
    const subject = JSON.stringify([scenario.route ?? '/', done, rest]);
    const limits = Object.fromEntries(
      entries.filter(([key]) => LIMIT.test(key)).map(([key, value]) => [key, Number(value)]),
    );
    demands.push(
      ...scenario.viewports.map((width) => ({ scenario, part, width, subject, limits })),
    );
  }
  for (const { action, assertions } of scenario.steps) {
    if (action) {
      add(action);
      done.push(entriesOf(action));
    }
    for (const assertion of assertions) add(assertion);
  }
  return demands;
}

/** Whether one of `others` asks for as much, or for more. */
export function isImplied({ subject, width, limits }: Demand, others: Demand[]): boolean {
  return others.some(
    (other) =>
      other.subject === subject &&
      other.width === width &&
      Object.entries(limits).every(([key, limit]) => {
        const theirs = other.limits[key] ?? Number.NaN;
        return key.startsWith('min') ? theirs >= limit : theirs <= limit;
      }),
  );
}

/** What `these` ask for and `those` do not. */
export function demandsBeyond(these: Scenario[], those: Scenario[]): Demand[] {
  const known = those.flatMap(demandsOf);
  return these.flatMap(demandsOf).filter((demand) => !isImplied(demand, known));
}
