// Finds the frame to compare in Figma's JSON, in any of its three shapes.

import type { Node, Rectangle } from '@figma/rest-api-spec';
import { z } from 'zod';
import { listSome } from '../../output/plain.ts';
import { UsageError } from '../../report/errors.ts';
import { toNodeId } from './api.ts';

/** A node that has a place on the canvas. */
export type Layer = Extract<Node, { absoluteBoundingBox: unknown }> & {
  absoluteBoundingBox: Rectangle;
};

const size = z.number().nonnegative();
const paints = z.array(z.looseObject({ type: z.string() })).optional();

// Only what the reader cannot do without. Figma adds fields and kinds of node all the time.
const nodeSchema = z.looseObject({
  id: z.string(),
  name: z.string(),
  type: z.string(),
  absoluteBoundingBox: z
    .object({ x: z.number(), y: z.number(), width: size, height: size })
    .nullish(),
  fills: paints,
  strokes: paints,
  get children() {
    return z.array(nodeSchema).optional();
  },
});

const entrySchema = z.looseObject({ document: z.unknown() });
const nodesAnswerSchema = z.looseObject({ nodes: z.record(z.string(), entrySchema.nullable()) });

export const childrenOf = (node: Node): Node[] => ('children' in node ? (node.children ?? []) : []);

export const isLayer = (node: Node): node is Layer =>
  'absoluteBoundingBox' in node && Boolean(node.absoluteBoundingBox);

function topNodesOf(json: unknown, name: string): Node[] {
  const answer = nodesAnswerSchema.safeParse(json).data;
  const entries = answer ? Object.values(answer.nodes) : [entrySchema.safeParse(json).data];
  const documents = entries.flatMap((entry) => entry?.document ?? []);
  const { data, error } = z
    .array(nodeSchema)
    .safeParse(answer || documents.length > 0 ? documents : [json]);
  if (data) return data as unknown as Node[];
  const place = error.issues[0]?.path.slice(1).join('.') || 'its top';
  throw new UsageError(
    'bad-design',
    `${name} is not the JSON of Figma's REST API: it is wrong at ${place}. Save it with lookgate compare <Figma link> <page> --save FILE.`,
  );
}

const withDescendants = (node: Node): Node[] => [
  node,
  ...childrenOf(node).flatMap(withDescendants),
];

function framesOf(node: Node): Layer[] {
  if (node.visible === false) return [];
  return isLayer(node) ? [node] : childrenOf(node).flatMap(framesOf);
}

/** `wanted` is a layer's name or id. Without it, the JSON must hold one frame. */
export function chooseLayer(json: unknown, name: string, wanted?: string): Layer {
  const tops = topNodesOf(json, name);
  const frames = tops.flatMap(framesOf);
  const isWanted = (node: Node): boolean =>
    node.name === wanted || node.id === toNodeId(wanted ?? '');
  const found = wanted ? tops.flatMap(withDescendants).filter(isLayer).filter(isWanted) : frames;
  const [layer, ...others] = found;
  if (layer && others.length === 0) return layer;

  const named = wanted ? `named “${wanted}”` : 'at its top';
  const choices = (layer ? found : frames).map((one) => `“${one.name}” (${one.id})`);
  const remedy =
    choices.length > 0
      ? `Choose one by its name or id with --design-selector: ${listSome(choices, 5)}`
      : 'Link to a visible frame';
  const amount = layer ? `${found.length} layers` : 'no layer';
  throw new UsageError('bad-design', `${name} has ${amount} ${named}. ${remedy}.`);
}
