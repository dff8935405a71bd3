// A contract once it is read: plain data, the same whichever form its file has.

import type { z } from 'zod';
import type { Target } from '../browser/actions.ts';
import type { Coverage } from '../report/schema.ts';
import type { actionSchema, assertionSchema } from './format.ts';

export const CONTRACTS_FOLDER = '.lookgate/contracts';

const LOCAL_ORIGIN = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/+|$|(?=[?#]))/i;

export const hasContractName = (path: string): boolean => /\.(json|ya?ml)$/i.test(path);

export const isContractFile = (path: string): boolean =>
  path.startsWith(`${CONTRACTS_FOLDER}/`) && hasContractName(path);

interface Written {
  line: number;
  /** The widths at which the change first asks for it. There, a failure on the base is no excuse. */
  addedAt?: number[];
  /** The target branch asks for it, and the change no longer does. */
  isWithdrawn?: boolean;
}

export type Assertion = z.output<typeof assertionSchema> & Written;
export type StepAction = z.output<typeof actionSchema> & Written;
export type AssertionOf<Type extends Assertion['type']> = Extract<Assertion, { type: Type }>;

export interface Step {
  desc?: string;
  action?: StepAction;
  assertions: Assertion[];
}

export interface Scenario {
  /** Its file. */
  path: string;
  line: number;
  id?: string;
  desc?: string;
  route?: string;
  viewports: number[];
  steps: Step[];
  /** The change adds or edits it, so it runs even where its page is unchanged. */
  isEdited?: boolean;
  /** It is the target branch's version of what the change edits or deletes. */
  isSuperseded?: boolean;
}

/** Undefined where it names no element. */
export function targetOf({ selector, role, name, text, filter }: Target): Target | undefined {
  const isNamed = [selector, role, text, ...Object.values(filter ?? {})].some(Boolean);
  return isNamed ? { selector, role, name, text, filter } : undefined;
}

export const otherOf = ({ to }: AssertionOf<'position'>): Target =>
  typeof to === 'string' ? { selector: to } : to;

export const titleOf = ({ desc, id, path }: Scenario): string => desc ?? id ?? path;

export const nameOfPart = (part: StepAction | Assertion): string | undefined =>
  part.desc ?? ('id' in part ? part.id : undefined);

export const partsOf = ({ steps }: Scenario): (StepAction | Assertion)[] =>
  steps.flatMap(({ action, assertions }) => [...(action ? [action] : []), ...assertions]);

export function coverageOf(
  { path }: { path: string },
  state: Coverage['state'],
  reason?: string,
): Coverage {
  return { kind: 'contract', subject: path, state, ...(reason && { reason }) };
}

/** A contract that was written against a development server goes to the site under test. */
export function withOwnServer(scenario: Scenario): Scenario {
  const steps = scenario.steps.map((step): Step => {
    if (step.action?.type !== 'navigate') return step;
    return { ...step, action: { ...step.action, url: step.action.url.replace(LOCAL_ORIGIN, '/') } };
  });
  return { ...scenario, steps };
}
