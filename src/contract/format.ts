// The contract as users write it. `parse.ts` reads a file with these shapes, piece by piece.

import { z } from 'zod';
import { viewportSize } from '../config/fields.ts';
import { type JsonSchema, toJsonSchema } from '../config/json-schema.ts';

const MAX_TIMEOUT_MS = 120_000;

const text = z.union([z.string(), z.number()]).transform(String);
const word = z.string().min(1);
const amount = z.number().min(0).optional();
const whole = z.int().min(0).optional();
const desc = text.optional().describe('What it is for, in words for the report');
const timeout = z.number().min(0).max(MAX_TIMEOUT_MS).optional().describe('In milliseconds');

const target = {
  selector: word.optional().describe("CSS, or any of Playwright's selectors"),
  role: word.optional().describe('An ARIA role, such as button'),
  name: text.optional().describe('With role: the accessible name'),
  text: text.optional().describe('The text that the element shows'),
  filter: z
    .strictObject({
      text: text.optional().describe('Its whole text'),
      includes: text.optional().describe('A part of its text'),
      ariaLabel: text.optional(),
      role: word.optional(),
    })
    .optional(),
};

const bounds = { equals: whole, min: whole, max: whole };
const script = z.string().describe('The body of an async function. The match is `element`');

function action<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.strictObject({ type: z.literal(type), desc, timeout, ...target, ...shape });
}

function assertion<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return action(type, { id: text.optional(), ...shape });
}

export const actionSchema = z.discriminatedUnion('type', [
  action('click', {}),
  action('hover', {}),
  action('fill', { value: text }),
  action('select', { value: text }),
  action('press', { key: text }),
  action('scroll', { x: z.number().optional(), y: z.number().optional() }),
  action('wait', {}),
  action('navigate', { url: word }),
  action('eval', { script }),
]);

export const assertionSchema = z.discriminatedUnion('type', [
  assertion('exists', {}),
  assertion('absent', {}),
  assertion('visible', {}),
  assertion('count', bounds),
  assertion('rect', { minWidth: amount, maxWidth: amount, minHeight: amount, maxHeight: amount }),
  assertion('overflow', { allowX: z.boolean().optional(), allowY: z.boolean().optional() }),
  assertion('clipping', {}),
  assertion('occlusion', {}),
  assertion('icon', {}),
  assertion('content', {
    contains: text.optional(),
    minChildren: whole,
    childSelector: word.optional(),
  }),
  assertion('style', {
    property: word,
    equals: text.optional(),
    min: z.number().optional(),
    max: z.number().optional(),
  }),
  assertion('lines', bounds),
  assertion('aboveFold', {}),
  assertion('position', {
    relation: z.enum(['above', 'below', 'leftOf', 'rightOf', 'inside']),
    to: z.union([word, z.strictObject(target)]).describe('The other element'),
    minGap: amount,
    maxGap: amount,
  }),
  assertion('custom', { script }),
]);

export function scenarioOf<A extends z.ZodType, B extends z.ZodType>(anAction: A, anAssertion: B) {
  const assertions = z.array(anAssertion).nullish();
  const step = z.strictObject({
    id: text.optional(),
    desc,
    action: anAction.nullish(),
    assertions,
  });
  return z.strictObject({
    $schema: z.string().optional(),
    version: z.literal(1).optional(),
    id: text.optional(),
    desc,
    route: word.optional().describe('The page. Default: /'),
    viewports: z.array(viewportSize).min(1).optional().describe('Default: [1280]'),
    assertions: assertions.describe('About the page as it loads, before any step'),
    steps: z.array(step).optional(),
  });
}

export function contractJsonSchema(): JsonSchema {
  const anAssertion = assertionSchema.meta({ id: 'assertion' });
  const scenario = scenarioOf(actionSchema, anAssertion).meta({ id: 'scenario' });
  const file = z.union([scenario, z.array(scenario), z.array(anAssertion)]);
  return { title: 'Lookgate contract', ...toJsonSchema(file) };
}
