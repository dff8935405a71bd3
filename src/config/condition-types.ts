// Refuses a condition that could never mean what its author wants, such as one with a misspelt field.

import type { Shape } from './answer-shape.ts';
import { type Condition, ConditionMistake, nameOfReference, type Reference } from './condition.ts';

/** The schema of a step's answer, or with no id of the step's own. Throws for an unknown step. */
export type AnswerOf = (step: string | undefined) => Shape | undefined;

const BOOLEAN: Shape = { type: 'boolean' };
const FIELDS: Record<string, Shape> = {
  result: { enum: ['passed', 'failed', 'skipped'] },
  findings: { type: 'number' },
  errors: { type: 'number' },
  warnings: { type: 'number' },
  rules: { type: 'array', items: { type: 'string' } },
};

const typeOf = (value: unknown): string => (value === null ? 'null' : typeof value);

function typesOf(shape: Shape): string[] {
  if ('const' in shape) return [typeOf(shape.const)];
  const types = shape.enum?.map(typeOf) ?? shape.anyOf?.flatMap(typesOf) ?? [shape.type ?? []];
  return types.flat().map((type) => (type === 'integer' ? 'number' : type));
}

function nameOf(condition: Condition): string {
  if (condition.kind === 'reference') return nameOfReference(condition);
  return condition.kind === 'literal' ? JSON.stringify(condition.value) : 'a condition';
}

function shapeAt(reference: Reference, answerOf: AnswerOf): Shape {
  const output = answerOf(reference.step);
  let shape: Shape = { type: 'object', properties: { ...FIELDS, ...(output && { output }) } };
  for (const name of reference.path) {
    const fields = shape.properties ?? {};
    if (!Object.hasOwn(fields, name)) {
      const known = Object.keys(fields).join(', ') || 'none';
      throw new ConditionMistake(
        `${nameOfReference(reference)} has no field "${name}". The fields there are ${known}`,
      );
    }
    shape = fields[name] as Shape;
  }
  return shape;
}

/** Throws a ConditionMistake. */
export function checkCondition(whole: Condition, answerOf: AnswerOf): void {
  function demand(condition: Condition, type: string, words: string): Shape {
    const shape = shapeOf(condition);
    if (typesOf(shape).includes(type)) return shape;
    throw new ConditionMistake(`${nameOf(condition)} is not ${words}`);
  }

  function demandComparable(left: Shape, right: Shape, names: string): void {
    const [ours, theirs] = [typesOf(left), typesOf(right)];
    // Any field of an answer may be absent, which reads as null.
    if ([ours, theirs].some((types) => types.join() === 'null')) return;
    const shared = ours.filter((type) => theirs.includes(type));
    if (shared.every((type) => type === 'array' || type === 'object')) {
      throw new ConditionMistake(`${names} cannot be compared: ${ours[0]} and ${theirs[0]}`);
    }
    if (left.enum && right.enum && !left.enum.some((value) => right.enum?.includes(value))) {
      const choices = left.enum.length >= right.enum.length ? left.enum : right.enum;
      throw new ConditionMistake(`${names} are never equal. The values are ${choices.join(', ')}`);
    }
  }

  function shapeOf(condition: Condition): Shape {
    if (condition.kind === 'literal') return { enum: [condition.value] };
    if (condition.kind === 'reference') return shapeAt(condition, answerOf);
    if (condition.kind === 'changed') {
      if (condition.globs.includes('') || condition.globs.every((glob) => glob.startsWith('!'))) {
        throw new ConditionMistake("changed() needs globs that can match, such as 'src/**'");
      }
      return BOOLEAN;
    }
    const { kind, operands } = condition;
    const [left, right = left] = operands;
    const names = operands.map(nameOf).join(' and ');
    if (kind === '==' || kind === '!=') {
      demandComparable(shapeOf(left), shapeOf(right), names);
    } else if (kind === 'contains') {
      const item = shapeOf(right);
      demandComparable(demand(left, 'array', 'a list').items ?? item, item, names);
    } else if (kind === '!' || kind === '&&' || kind === '||') {
      for (const operand of operands) demandTruth(operand);
    } else {
      for (const operand of operands) demand(operand, 'number', 'a number');
    }
    return BOOLEAN;
  }

  function demandTruth(condition: Condition): void {
    demand(condition, 'boolean', 'true or false. Compare it with a value');
  }

  demandTruth(whole);
}
