// An inspection as lines, which take less room than its JSON.

import { describeAction } from '../../browser/actions.ts';
import { plainLine, withoutWorkflowCommands } from '../../output/plain.ts';
import type { InspectedElement, Inspection, PageNotes, RememberedSelector } from './inspection.ts';

const section = (title: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', title, ...lines.map((line) => `  ${line}`)] : [];

function elementLines(element: InspectedElement): string[] {
  const { number, tag, role, text, value, states = [], box, selector, fragile, styles } = element;
  const parts = [
    `${number}. ${role && role !== 'heading' ? role : tag}`,
    text && JSON.stringify(text),
    value && `= ${JSON.stringify(value)}`,
    states.length > 0 && `(${states.join(', ')})`,
    `[${box.x},${box.y} ${box.width}x${box.height}]`,
    fragile && '(by position)',
    `→ ${selector}`,
  ];
  const declarations = Object.entries(styles ?? {}).map(
    ([name, is]) => `${name}: ${is || '(no value)'}`,
  );
  return [parts.filter(Boolean).join(' '), ...(styles ? [`   ${declarations.join('; ')}`] : [])];
}

function rememberedLine({
  name,
  selector,
  desc,
  after,
  state,
  matches,
  at,
}: RememberedSelector): string {
  const remarks = {
    ok: matches > 1 && `${matches} matches`,
    stale: `STALE: matches nothing. Correct ${at}`,
    unchecked: after ? `needs the steps ${after}` : 'its page was not reached',
  };
  const remark = [desc, remarks[state]].filter(Boolean).join('; ');
  return `${name}${remark && ` (${remark})`} → ${selector}`;
}

function noteLines({ selectors, quirks, steps, problems }: PageNotes): string[] {
  return [
    ...section('Remembered selectors', selectors.map(rememberedLine)),
    ...section('Quirks', quirks),
    ...section(
      'Remembered steps',
      steps.map(({ name, actions }) => `${name}: ${actions.map(describeAction).join(', then ')}`),
    ),
    ...section('Problems in the notes', problems),
  ];
}

export function formatInspection(inspection: Inspection): string {
  const { url, title, status, viewport, page, failedAction, elements, notes } = inspection;
  const lines = [
    `${url} ${JSON.stringify(title)}${status >= 400 ? `, status ${status}` : ''}`,
    `Viewport ${viewport.width}x${viewport.height}, page ${page.width}x${page.height}`,
    ...(failedAction ? ['', failedAction] : []),
    ...section('Elements, with [x,y size] on the page → selector', elements.flatMap(elementLines)),
    ...section(
      'Not found',
      inspection.unmatched.map(({ selector, reason }) => `${selector}: ${reason}`),
    ),
    ...section(
      'Console',
      inspection.console.map(({ level, text, at }) => `${level}: ${text}${at ? ` (${at})` : ''}`),
    ),
    ...section(
      'Failed requests',
      inspection.failedRequests.map(({ request, reason }) => `${request}: ${reason}`),
    ),
    ...(notes ? noteLines(notes) : []),
    ...section('Left out', inspection.leftOut),
    '',
    `Picture: ${inspection.picture}`,
  ];
  const indentOf = (line: string): string => /^ */.exec(line)?.[0] ?? '';
  return withoutWorkflowCommands(
    `${lines.map((line) => indentOf(line) + plainLine(line).trimStart()).join('\n')}\n`,
  );
}
