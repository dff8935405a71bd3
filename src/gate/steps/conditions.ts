// Decides a step's condition. A value that is not known never counts as false.

import { type Change, touchedPaths } from '../../change/change.ts';
import { NEEDS_APPROVAL } from '../../checks/ids.ts';
import {
  type Condition,
  nameOfReference,
  parseCondition,
  type Reference,
} from '../../config/condition.ts';
import { matchGlobs } from '../../config/paths.ts';
import type { Outcome } from '../../report/schema.ts';
import { type Earlier, LEFT_OUT, type StepResult } from './graph.ts';
import { MODEL_LEFT_OUT } from './review.ts';

export class Unknown {
  readonly why: string;
  /** It is the answer of a step that rightly did not run, so there is nothing to act on. */
  readonly isMoot: boolean;

  constructor(why: string, isMoot = false) {
    this.why = why;
    this.isMoot = isMoot;
  }
}

export interface Facts {
  change: Change;
  /** A step that is absent ran elsewhere. */
  earlier: Earlier;
  output?: Outcome['answer'];
}

const ORDERS = {
  '<': (a: number, b: number) => a < b,
  '<=': (a: number, b: number) => a <= b,
  '>': (a: number, b: number) => a > b,
  '>=': (a: number, b: number) => a >= b,
};

export function hasChanged(change: Change, globs: string[]): boolean {
  return touchedPaths(change).some(matchGlobs(globs));
}

/** Whether the step was skipped only in this run, and not for this change. */
export function ranElsewhere({ trace }: StepResult): boolean {
  return trace.reason === LEFT_OUT || trace.reason === MODEL_LEFT_OUT;
}

function fieldsOf(id: string, result: StepResult | undefined): object {
  if (!result || ranElsewhere(result)) return new Unknown(`${id} runs in another part of the gate`);
  const { outcome, trace } = result;
  if (outcome.coverage.some(({ state }) => state === 'failed')) {
    return new Unknown(`${id} did not finish`);
  }
  // That a step is held is no fault of the change.
  const fresh = outcome.findings.filter(
    ({ status, rule }) => status === 'new' && rule !== NEEDS_APPROVAL,
  );
  const errors = fresh.filter(({ severity }) => severity === 'error').length;
  const verdict = outcome.halts || errors > 0 ? 'failed' : 'passed';
  return {
    result: trace.state === 'skipped' ? 'skipped' : verdict,
    findings: fresh.length,
    errors,
    warnings: fresh.filter(({ severity }) => severity === 'warning').length,
    rules: fresh.map(({ rule }) => rule),
    output: outcome.answer ?? new Unknown(`${id} was skipped, and gave no answer`, true),
  };
}

function read({ step, path }: Reference, { earlier, output }: Facts): unknown {
  let value: unknown = step === undefined ? { output } : fieldsOf(step, earlier.get(step));
  for (const name of path) {
    if (value instanceof Unknown) return value;
    const holder = Object(value) as Record<string, unknown>;
    value = Object.hasOwn(holder, name) ? holder[name] : null;
  }
  return value;
}

function evaluate(condition: Condition, facts: Facts): unknown {
  if (condition.kind === 'literal') return condition.value;
  if (condition.kind === 'reference') return read(condition, facts);
  if (condition.kind === 'changed') return hasChanged(facts.change, condition.globs);

  const { kind, operands } = condition;
  const values = operands.map((operand) => evaluate(operand, facts));
  // One side may settle it, whatever the other is.
  if (kind === '&&' && values.includes(false)) return false;
  if (kind === '||' && values.includes(true)) return true;
  const unknown = values.filter((value) => value instanceof Unknown);
  if (unknown.length > 0) return unknown.find(({ isMoot }) => !isMoot) ?? unknown[0];

  const [left, right] = values;
  const asksForNull = operands.some((one) => one.kind === 'literal' && one.value === null);
  const absent = operands.find((one, at) => one.kind === 'reference' && values[at] === null);
  if (absent?.kind === 'reference' && !asksForNull) {
    return new Unknown(`the answer has no ${nameOfReference(absent)}`);
  }
  if (kind === '==' || kind === '!=') return (left === right) === (kind === '==');
  if (kind === 'contains') return Array.isArray(left) ? left.includes(right) : wrongType();
  if (kind === '!' || kind === '&&' || kind === '||') {
    if (values.some((value) => typeof value !== 'boolean')) return wrongType();
    return kind === '!' ? !left : left;
  }
  const areNumbers = typeof left === 'number' && typeof right === 'number';
  return areNumbers ? ORDERS[kind](left, right) : wrongType();
}

function wrongType(): Unknown {
  return new Unknown('a field of the answer is absent, or of another type');
}

export function decide(condition: string, facts: Facts): boolean | Unknown {
  const value = evaluate(parseCondition(condition), facts);
  return typeof value === 'boolean' || value instanceof Unknown ? value : wrongType();
}

/** Why a step with this decision is rightly skipped. */
export function skipReasonOf(condition: string, decision: boolean | Unknown): string | undefined {
  if (decision === false) return `its condition is false: ${condition.trim()}`;
  return decision instanceof Unknown && decision.isMoot ? decision.why : undefined;
}
