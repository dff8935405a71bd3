import type { Finding, PosterResult } from '../../report/schema.ts';
import { blocks } from '../../report/verdict.ts';
import type { Checked } from './craft.ts';

const MAX_FAULTS = 20;

function describeFinding({ rule, message, advice, views }: Finding): string {
  const [view] = views;
  const widths = view?.widths.map(([from, to]) => `${from}-${to} px`).join(', ');
  const place = [view?.selector, widths].filter(Boolean).join(' at ');
  return [`${rule}: ${message}`, place && `(${place})`, advice].filter(Boolean).join(' ');
}

/** Why an attempt does not pass. Empty if it does. */
export function faultsOf({ work, problems }: Checked): string[] {
  if (!work) return problems;
  const { findings, coverage, failOn } = work.report;
  return [
    ...problems,
    ...findings.filter((finding) => blocks(finding, failOn)).map(describeFinding),
    ...coverage.filter(({ state }) => state === 'failed').map(({ reason }) => `${reason}`),
  ];
}

function measurementsOf({ canvas, elements, remainingSpace }: PosterResult): string[] {
  if (!canvas) return [];
  return [`Measured, in pixels: ${JSON.stringify({ canvas, elements, remainingSpace })}`];
}

/** What the model is told about an attempt that failed. */
export function feedbackOn(checked: Checked): string {
  const faults = faultsOf(checked).slice(0, MAX_FAULTS);
  const paragraphs = [
    `That does not pass:\n${faults.map((fault) => `- ${fault}`).join('\n')}`,
    ...(checked.work?.report.posters ?? []).flatMap(measurementsOf),
    'Answer again, with the whole corrected file and nothing else.',
  ];
  return paragraphs.join('\n\n');
}
