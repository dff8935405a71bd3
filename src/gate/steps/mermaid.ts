// The configured graph, as a Mermaid flowchart.

import { BUILT_IN_STEPS, orderSteps, type StepConfig, waitsOf } from '../../config/steps.ts';
import { phrase } from './trace.ts';

/** Anything but plain words is written as an entity, so that no text can end its label. */
function asText(text: string): string {
  return (
    phrase(text)
      .replace(/[^\p{L}\p{N} .,/_-]/gu, (sign) => `#${sign.codePointAt(0)};`)
      // Mermaid takes a line with these words for a statement, even within quotes.
      .replace(/(?<=direction) /g, '#32;')
  );
}

function nodeOf({ id, paths, if: condition, prompt, approval }: StepConfig): string {
  const notes = [
    prompt && 'asks the model',
    approval && 'waits for approval',
    paths && `paths ${paths.join(', ')}`,
    condition && `if ${condition}`,
  ];
  const label = [id, ...notes].flatMap((line) => (line ? asText(line) : [])).join('<br>');
  return approval ? `{{"${label}"}}` : `["${label}"]`;
}

/** A dotted arrow leads from a step that a condition only reads. */
export function toMermaid(steps: StepConfig[]): string {
  const { ordered } = orderSteps(steps);
  const ids = [...BUILT_IN_STEPS, ...ordered.map(({ id }) => id)];
  // A user's id may be a keyword, such as `end`, so it is only ever a label.
  const nameOf = (id: string): string => `s${ids.indexOf(id)}`;
  const awaited = new Set(ordered.flatMap(waitsOf));
  const arrowsTo = (step: StepConfig): string[] =>
    waitsOf(step).map(
      (id) => `${nameOf(id)} ${step.needs.includes(id) ? '-->' : '-.->'} ${nameOf(step.id)}`,
    );
  const first = [
    ...BUILT_IN_STEPS,
    ...ordered.flatMap((step) => (waitsOf(step)[0] ? [] : step.id)),
  ];
  const lines = [
    'change(["change"])',
    ...BUILT_IN_STEPS.map((id) => `${nameOf(id)}["${id}"]`),
    ...ordered.map((step) => `${nameOf(step.id)}${nodeOf(step)}`),
    'verdict(["verdict"])',
    ...first.map((id) => `change --> ${nameOf(id)}`),
    ...ordered.flatMap(arrowsTo),
    ...ids.filter((id) => !awaited.has(id)).map((id) => `${nameOf(id)} --> verdict`),
  ];
  return ['flowchart LR', ...lines].join('\n  ');
}
