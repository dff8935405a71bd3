// The language of a step's `if` and `failIf`. It is parsed here, and never run as JavaScript.

type Scalar = string | number | boolean | null;

const COMPARISONS = ['==', '!=', '<', '<=', '>', '>='] as const;
type Comparison = (typeof COMPARISONS)[number];

/** Such as `steps.lint.errors`. With no `step`, it is the step's own `output`. */
export interface Reference {
  kind: 'reference';
  step?: string;
  path: string[];
}

export type Condition =
  | Reference
  | { kind: 'literal'; value: Scalar }
  | { kind: 'changed'; globs: string[] }
  | { kind: '!'; operands: [Condition] }
  | { kind: '&&' | '||' | 'contains' | Comparison; operands: [Condition, Condition] };

/** A mistake in a condition, in words for its author. */
export class ConditionMistake extends Error {}

const TOKEN = /'[^']*'|"[^"]*"|-?\d+(?:\.\d+)?|[\p{L}_][\p{L}\d_-]*|&&|\|\||[=!<>]=|\S/gu;
const NAME = /^[\p{L}_]/u;
const QUOTED = /^(['"]).*\1$/s;
const CONSTANTS = new Map<string, Scalar>([
  ['true', true],
  ['false', false],
  ['null', null],
]);
const A_VALUE = "a value, such as changed('src/**') or steps.lint.errors";

/** Throws a ConditionMistake. */
export function parseCondition(text: string): Condition {
  const tokens: string[] = text.match(TOKEN) ?? [];

  function refuse(wanted: string): never {
    const found = tokens[0] === undefined ? 'it ends' : `found ${tokens[0]}`;
    throw new ConditionMistake(`expected ${wanted}, but ${found}`);
  }
  const skip = (token: string): boolean => tokens[0] === token && tokens.shift() !== undefined;
  const take = (form: RegExp, wanted: string): string =>
    form.test(tokens[0] ?? '') ? (tokens.shift() as string) : refuse(wanted);
  const quoted = (): string => take(QUOTED, 'a text in quotes').slice(1, -1);

  function before<T>(token: string, value: T): T {
    return skip(token) ? value : refuse(token);
  }

  function names(): string[] {
    if (skip('.')) return [take(NAME, 'a name'), ...names()];
    return skip('[') ? [before(']', quoted()), ...names()] : [];
  }

  function call(name: 'changed' | 'contains'): Condition {
    if (!skip('(')) refuse(`( after ${name}`);
    if (name === 'contains') {
      return { kind: name, operands: [before(',', either()), before(')', either())] };
    }
    const globs = [quoted()];
    while (skip(',')) globs.push(quoted());
    return before(')', { kind: name, globs });
  }

  function value(): Condition {
    if (skip('!')) return { kind: '!', operands: [value()] };
    if (skip('(')) return before(')', either());
    if (skip('changed')) return call('changed');
    if (skip('contains')) return call('contains');
    if (skip('output')) return { kind: 'reference', path: ['output', ...names()] };
    if (skip('steps')) {
      const [step = refuse("a step's id"), ...path] = names();
      return { kind: 'reference', step, path };
    }
    if (QUOTED.test(tokens[0] ?? '')) return { kind: 'literal', value: quoted() };
    const constant = [...CONSTANTS].find(([word]) => skip(word));
    return { kind: 'literal', value: constant ? constant[1] : Number(take(/^-?\d/, A_VALUE)) };
  }

  function comparison(): Condition {
    const left = value();
    const kind = COMPARISONS.find(skip);
    return kind ? { kind, operands: [left, value()] } : left;
  }

  function chain(kind: '&&' | '||', next: () => Condition): Condition {
    const left = next();
    return skip(kind) ? { kind, operands: [left, chain(kind, next)] } : left;
  }

  function either(): Condition {
    return chain('||', () => chain('&&', comparison));
  }

  const condition = either();
  return tokens.length > 0 ? refuse('&&, || or a comparison such as ==') : condition;
}

export function referencesIn(condition: Condition): Reference[] {
  if (condition.kind === 'reference') return [condition];
  return 'operands' in condition ? condition.operands.flatMap(referencesIn) : [];
}

export function nameOfReference({ step, path }: Reference): string {
  return [...(step === undefined ? [] : ['steps', step]), ...path].join('.');
}
