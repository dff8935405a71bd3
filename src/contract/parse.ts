// Reads a contract, and lists every mistake in it.

import { z } from 'zod';
import { explainIssues, type Problem } from '../config/problems.ts';
import { type FileMistake, parseUnchecked, type ReadBytes, readText } from '../config/yaml.ts';
import type { Assertion, Scenario, Step, StepAction } from './contract.ts';
import { actionSchema, assertionSchema, scenarioOf } from './format.ts';
import { findDoubts, findDuplicates, findMistakes, type Remark } from './lint.ts';
import { explainUnread, findCutSelectors, inOrder } from './yaml-mistakes.ts';

type Path = PropertyKey[];

const DEFAULT_WIDTH = 1280;
const FORMS = 'a list of assertions, a scenario with steps, or a list of scenarios';

const outline = scenarioOf(z.unknown(), z.unknown());

export interface ContractFile {
  path: string;
  /** None where it has mistakes. */
  scenarios: Scenario[];
  mistakes: FileMistake[];
  /** It runs with these, but hardly as its author meant. */
  doubts: FileMistake[];
}

const isScenario = (item: unknown): boolean =>
  typeof item === 'object' && item !== null && ('steps' in item || 'assertions' in item);

/** Programs write these as null or as empty text where they have nothing to say. */
const MAY_BE_BLANK = ['id', 'desc', 'selector', 'filter'];

function withoutBlanks(data: unknown): unknown {
  if (typeof data !== 'object' || data === null || Array.isArray(data)) return data;
  const isBlank = (key: string, value: unknown): boolean =>
    MAY_BE_BLANK.includes(key) && (value === null || value === '');
  return Object.fromEntries(Object.entries(data).filter(([key, value]) => !isBlank(key, value)));
}

class Reader {
  readonly mistakes: Problem[] = [];
  readonly doubts: Problem[] = [];

  constructor(
    private readonly file: string,
    private readonly lineOf: (path: Path) => number,
  ) {}

  scenarios(data: unknown): Scenario[] {
    if (typeof data !== 'object' || data === null) {
      this.mistakes.push({ path: [], message: `a contract must be ${FORMS}.` });
      return [];
    }
    if (!Array.isArray(data)) return this.scenario(data, []);
    if (data.some(isScenario)) return data.flatMap((item, index) => this.scenario(item, [index]));
    const steps = [{ assertions: this.assertions(data, []) }];
    return [{ path: this.file, line: 1, viewports: [DEFAULT_WIDTH], steps }];
  }

  private scenario(data: unknown, at: Path): Scenario[] {
    const written = this.checked(outline, 'the scenario', data, at);
    if (!written) return [];
    const { id, desc, route, viewports = [DEFAULT_WIDTH], assertions } = written;
    if (route && /^https?:\/\//i.test(route)) {
      const message = 'route must be a path, such as /pricing. Give the address with --url.';
      this.mistakes.push({ path: [...at, 'route'], message });
    }
    const steps = (written.steps ?? []).map(
      (step, index): Step => ({
        desc: step.desc || step.id,
        action: this.action(step.action, [...at, 'steps', index, 'action']),
        assertions: this.assertions(step.assertions, [...at, 'steps', index, 'assertions']),
      }),
    );
    if (assertions)
      steps.unshift({ assertions: this.assertions(assertions, [...at, 'assertions']) });
    const place = { path: this.file, line: this.lineOf(at) };
    return [{ ...place, id, desc, route, viewports: [...new Set(viewports)], steps }];
  }

  action(data: unknown, at: Path): StepAction | undefined {
    return data === undefined || data === null
      ? undefined
      : this.part(actionSchema.options, 'action', data, at);
  }

  private assertions(items: unknown[] | null | undefined, at: Path): Assertion[] {
    return (items ?? []).flatMap(
      (item, index) =>
        this.part<Assertion>(assertionSchema.options, 'assertion', item, [...at, index]) ?? [],
    );
  }

  /** The type first, so that a wrong key is compared with that type's keys alone. */
  private part<Part extends Assertion | StepAction>(
    shapes: readonly z.ZodObject<{ type: z.ZodLiteral<string> }>[],
    noun: string,
    data: unknown,
    at: Path,
  ): Part | undefined {
    const types = shapes.map(({ shape }) => shape.type.value);
    const { type } = this.checked(z.object({ type: z.enum(types) }), `the ${noun}`, data, at) ?? {};
    const schema = shapes.find(({ shape }) => shape.type.value === type);
    const written = schema && this.checked(schema, `the ${type} ${noun}`, data, at);
    if (!written) return undefined;
    const part = { ...written, line: this.lineOf(at) } as Part;
    const placed = ({ key, message }: Remark): Problem => ({ path: [...at, key], message });
    this.mistakes.push(...findMistakes(part).map(placed));
    this.doubts.push(...findDoubts(part).map(placed));
    return part;
  }

  private checked<Schema extends z.ZodObject>(
    schema: Schema,
    name: string,
    data: unknown,
    at: Path,
  ): z.output<Schema> | undefined {
    const result = schema.safeParse(withoutBlanks(data), { reportInput: true });
    if (result.success) return result.data;
    for (const { path, message } of explainIssues(result.error.issues, { name, schema })) {
      this.mistakes.push({ path: [...at, ...path], message });
    }
    return undefined;
  }
}

/** Actions that are written outside a contract. Those with a mistake in their shape are left out. */
export function readActions(
  items: unknown[],
  at: Path,
): { actions: StepAction[]; mistakes: Problem[] } {
  const reader = new Reader('', () => 0);
  const actions = items.flatMap((item, index) => reader.action(item ?? {}, [...at, index]) ?? []);
  return { actions, mistakes: reader.mistakes };
}

function parseContract(text: string, path: string): ContractFile {
  const { data, lineOf, errorFor } = parseUnchecked(text, path);
  const reader = new Reader(path, lineOf);
  const scenarios = reader.scenarios(data);
  const placed = (problems: Problem[]): FileMistake[] => problems.map((one) => errorFor([one]));
  const mistakes = inOrder([...placed(reader.mistakes), ...findCutSelectors(text, path)]);
  if (mistakes.length > 0) return { path, scenarios: [], mistakes, doubts: placed(reader.doubts) };
  const doubts = inOrder([...placed(reader.doubts), ...findDuplicates(scenarios)]);
  return { path, scenarios, mistakes, doubts };
}

export async function readContract(read: ReadBytes, path: string): Promise<ContractFile> {
  let text = '';
  try {
    text = await readText(read, path);
    return parseContract(text, path);
  } catch (error) {
    return { path, scenarios: [], mistakes: explainUnread(error, text, path), doubts: [] };
  }
}
