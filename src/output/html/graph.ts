// The run as a graph. The nodes are laid out here, and the script draws the lines between them.

import type { Report, Trace } from '../../report/schema.ts';
import type { Digest } from '../digest.ts';
import { type Markup, markup } from '../markup.ts';
import { fact, facts, percent, type Tone } from './parts.ts';

const TONES: Record<Trace['state'], Tone> = {
  done: 'pass',
  failed: 'fail',
  held: 'incomplete',
  skipped: 'quiet',
};
/** A longer chain does not fit side by side, so it runs down the page as on a phone. */
const MAX_COLUMNS = 3;

interface Node {
  trace: Trace;
  /** The start is node 0. */
  number: number;
  needs: Node[];
  column: number;
  row: number;
}

/** A chain keeps to one row, so the way from its last step to the verdict is free. */
function layOut(steps: Trace[]): Node[] {
  const nodes: Node[] = [];
  const byName = new Map<string, Node>();
  const lastInRow: Node[] = [];
  for (const trace of steps) {
    const needs = (trace.needs ?? []).flatMap((name) => byName.get(name) ?? []);
    const column = 1 + Math.max(0, ...needs.map((need) => need.column));
    const row = needs.find((need) => lastInRow[need.row] === need)?.row ?? lastInRow.length;
    const node = { trace, number: nodes.length + 1, needs, column, row };
    lastInRow[row] = node;
    byName.set(trace.step, node);
    nodes.push(node);
  }
  return nodes;
}

function duration(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;
}

function stepNode({ trace, number, needs, column, row }: Node, totalMs: number): Markup {
  const { step, state, startMs = 0, ms, reason, inputs = [], outputs = [], tokens, cost } = trace;
  const hasRun = state !== 'skipped';
  const price = cost === undefined ? '' : `, at a cost of ${Number(cost.toPrecision(3))}`;
  const joined = (items: string[]): string[] => (items.length > 0 ? [items.join(', ')] : []);
  const span = markup`left:${percent(startMs / totalMs)};width:${percent(ms / totalMs)}`;
  return markup`<li class="node ${TONES[state]}" data-state="${state}" data-needs="${needs.map((need) => need.number).join(' ') || 0}"
style="--column:${column + 1};--row:${row + 1}" id="step-${number}">
<p class="tags"><strong>${step}</strong> <span class="badge">${state}</span>${hasRun && markup` <span class="muted">${duration(ms)}</span>`}</p>
${hasRun && markup`<div class="time"><i style="${span}"></i></div>`}
${reason && markup`<p class="reason">${reason}</p>`}
${facts(
  fact('After', joined(trace.needs ?? [])),
  fact('In', joined(inputs)),
  fact('Out', joined(outputs)),
  fact('Tokens', tokens ? [tokens.toLocaleString('en') + price] : []),
)}
</li>`;
}

export function runGraph({ trace, commits }: Report, digest: Digest): Markup[] {
  if (trace.length === 0) return [];
  const nodes = layOut(trace);
  const columns = Math.max(...nodes.map(({ column }) => column));
  const rows = 1 + Math.max(...nodes.map(({ row }) => row));
  const totalMs = Math.max(1, ...trace.map(({ startMs = 0, ms }) => startMs + ms));
  const needed = new Set(nodes.flatMap(({ needs }) => needs));
  const last = nodes.filter((node) => !needed.has(node)).map(({ number }) => number);
  return [
    markup`<div class="graph${columns <= MAX_COLUMNS && ' across'}" style="--columns:${columns};--rows:${rows}">
<svg aria-hidden="true"></svg>
<ol>
<li class="node end quiet" id="step-0" style="--column:1"><strong>${commits ? 'Change' : 'Start'}</strong></li>
${nodes.map((node) => stepNode(node, totalMs))}
<li class="node end ${digest.verdict}" data-needs="${last.join(' ')}" style="--column:${columns + 2}"><strong>${digest.title}</strong></li>
</ol>
</div>`,
    markup`<p class="muted scripted">Solid lines are the path that the run took. A step's bar shows when it ran, of ${duration(totalMs)} in all.</p>`,
  ];
}
