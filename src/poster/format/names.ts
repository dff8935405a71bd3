import { type Problem, suggest } from '../../config/problems.ts';
import { UsageError } from '../../report/errors.ts';
import { FACES } from '../fonts/families.ts';
import type { Looks } from './looks.ts';
import type { Spec } from './spec.ts';

function unknownName(kind: string, name: string, names: string[]): string {
  return `unknown ${kind} ${JSON.stringify(name)}.${suggest(name, names)} The ${kind}s are ${names.join(', ')}.`;
}

export function checkName(
  kind: string,
  name: string | undefined,
  names: string[],
  path: PropertyKey[],
): Problem[] {
  if (name === undefined || names.includes(name)) return [];
  return [{ path, message: unknownName(kind, name, names) }];
}

export function named<T>(kind: string, name: string, known: Record<string, T>): T {
  if (Object.hasOwn(known, name)) return known[name] as T;
  throw new UsageError('bad-config', unknownName(kind, name, Object.keys(known)));
}

export function facesOf(spec: Spec): string[] {
  return [...FACES, ...Object.keys(spec.fonts ?? {})];
}

export function findUnknownNames(spec: Spec, looks: Looks): Problem[] {
  return [
    ...checkName('template', spec.template, Object.keys(looks.templates), ['template']),
    ...checkName('palette', spec.palette, Object.keys(looks.palettes), ['palette']),
    ...spec.elements.flatMap(({ style, font }, index) => [
      ...checkName('style', style, Object.keys(looks.styles), ['elements', index, 'style']),
      ...checkName('font', font, facesOf(spec), ['elements', index, 'font']),
    ]),
  ];
}
