import { find, findAll } from './dom.ts';

const SVG = 'http://www.w3.org/2000/svg';
/** The gap between the graph's columns. */
const GAP_PX = 44;
const LANE_PX = 12;
const CORNER_PX = 6;

interface Port {
  left: number;
  right: number;
  y: number;
}

function portOf({ offsetLeft, offsetWidth, offsetTop, offsetHeight }: HTMLElement): Port {
  return { left: offsetLeft, right: offsetLeft + offsetWidth, y: offsetTop + offsetHeight / 2 };
}

/** Straight along its own row, and then one bend in the gap before its end. */
function across(from: Port, to: Port): string {
  const middle = to.left - GAP_PX / 2;
  return `M${from.right} ${from.y}H${to.left - GAP_PX}C${middle} ${from.y} ${middle} ${to.y} ${to.left} ${to.y}`;
}

/** Out to a lane beside the nodes, down, and in again. */
function down(edge: number, lane: number, fromY: number, toY: number): string {
  const corner = lane + Math.sign(edge - lane) * CORNER_PX;
  const out = `M${edge} ${fromY}H${corner}Q${lane} ${fromY} ${lane} ${fromY + CORNER_PX}`;
  return `${out}V${toY - CORNER_PX}Q${lane} ${toY} ${corner} ${toY}H${edge}`;
}

function route(source: HTMLElement, target: HTMLElement): string {
  const [from, to] = [portOf(source), portOf(target)];
  if (from.right < to.left) return across(from, to);
  if (target.matches('.end')) return down(to.right, to.right + LANE_PX, from.y, to.y);
  if (source.matches('.end')) return down(to.left, to.left - 2 * LANE_PX, from.y, to.y);
  // Below the line that comes in, so that the two are not read as one.
  return down(to.left, to.left - LANE_PX, from.y + LANE_PX, to.y);
}

export function drawGraph(graph: HTMLElement): void {
  const edges = findAll('[data-needs]', graph).flatMap((target) =>
    (target.dataset.needs ?? '').split(' ').map((number) => {
      const source = find(`#step-${number}`, graph);
      const isTaken = [source, target].every(({ dataset }) => dataset.state !== 'skipped');
      const path = document.createElementNS(SVG, 'path');
      path.setAttribute('d', route(source, target));
      path.setAttribute('class', isTaken ? 'taken' : 'untaken');
      return { path, isTaken };
    }),
  );
  // Where two lines share a stretch, the one that was taken lies on top.
  edges.sort((a, b) => Number(a.isTaken) - Number(b.isTaken));
  find<SVGElement>('svg', graph).replaceChildren(...edges.map(({ path }) => path));
}
