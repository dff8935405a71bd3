import { holdsContent, isOutOfFlow, isVisible } from '../browser/content.ts';
import { nameOf, sentence } from '../browser/naming.ts';
import { bottom } from '../browser/rect.ts';
import type { Box } from '../browser/scene.ts';
import { anyIncrease, type Candidate, type SceneCheck } from './check.ts';

/** Two above one still looks arranged. */
const MIN_ROW = 3;

function itemsOf(row: Box): Box[] {
  const { display, flexWrap, flexDirection } = row.style;
  const wraps =
    display.includes('flex') && flexWrap !== 'nowrap' && flexDirection?.startsWith('row');
  const flows = (item: Box): boolean =>
    item.style.float !== 'none' || item.style.display.startsWith('inline-');
  const items = row.children.filter(
    (item) => isVisible(item) && !isOutOfFlow(item) && holdsContent(item),
  );
  if (wraps || display.includes('grid')) return items;
  // Among words it is a sentence that wraps, and after a <br> it was told to.
  const isProse = row.lines.length > 0 || row.children.some(({ element }) => element.tag === 'br');
  return !isProse && items.every(flows) ? items : [];
}

export const orphanWrap: SceneCheck = {
  id: 'orphan-wrap',
  summary: "a row's last item alone on a new line",
  severity: 'warning',
  tolerance: anyIncrease,
  find({ boxes }) {
    return boxes.flatMap((row): Candidate[] => {
      const items = row.children.length > MIN_ROW ? itemsOf(row) : [];
      const last = items.pop();
      const [first] = items;
      if (!first || !last || items.length < MIN_ROW) return [];

      const rowEnd = Math.min(...items.map((item) => bottom(item.rect)));
      const isOneRow = items.every((item) => item.rect.y < rowEnd - 1);
      const wrapped = last.rect.y >= Math.max(...items.map((item) => bottom(item.rect))) - 1;
      // One that takes the whole line was put there.
      const fillsLine = last.rect.width > row.rect.width * 0.7;
      if (!isOneRow || !wrapped || fillsLine) return [];
      return [
        {
          box: row,
          subject: last,
          amount: 1,
          message: `${sentence(nameOf(last))} wraps alone onto a new line, below a row of ${items.length}`,
          advice: 'Narrow the items or their gaps until the row fits, or break it evenly',
          marks: [{ area: last.rect, note: `1 item alone below ${items.length}` }],
        },
      ];
    });
  },
};
