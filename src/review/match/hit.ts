import type { Rule } from '../rule-schema.ts';
import type { Secret } from '../secrets.ts';

/** What a matcher found, in characters from the start of the file. */
export interface Hit {
  rule: Rule;
  start: number;
  end: number;
  /** The names of the functions and classes around it. */
  scope: string;
  /** What the rule's fix puts in its place. */
  replacement?: string;
  secret?: Pick<Secret, 'kind' | 'fingerprint'>;
}

const CAPTURE = /\$\$\$(\w+)|\$\{(\w+)\}|\$(\d|[A-Za-z_]\w*)/g;

/** The rule's fix with its captures filled in. A name that is no capture, such as `$el`, stays. */
export function fillFix(
  { fix }: Rule,
  capture: (name: string) => string | undefined,
): string | undefined {
  // A YAML block ends in a line break that its author does not mean.
  return fix?.replace(/\n$/, '').replace(CAPTURE, (whole, many, braced, bare) => {
    return capture(many ?? braced ?? bare) ?? (many ? '' : whole);
  });
}
