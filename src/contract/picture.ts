// The picture of a failure: what shows, and beside it what is lost.

import { sentence } from '../browser/naming.ts';
import { enclose } from '../browser/rect.ts';
import type { Tab } from '../browser/tab.ts';
import type { Annotation, Panel } from '../images/annotation.ts';
import { decode } from '../images/bitmap.ts';
import { frameAround, photograph } from '../probe/picture.ts';
import type { Attempt } from './assert.ts';

export async function pictureFailure(
  tab: Tab,
  title: string,
  { scene, evidence }: Attempt,
): Promise<Annotation> {
  const label = `Page, at ${tab.size.width} px`;
  if (!scene || !evidence) {
    await tab.call('resume');
    const bitmap = await decode(await tab.capture(), { x: 0, y: 0, ...tab.size });
    return { title, panels: [{ label, bitmap, boxes: [] }], notes: [] };
  }
  const { box, marks, reveal } = evidence;
  const boxes = marks.map(({ area }) => area);
  const focus = enclose([box.rect, ...boxes]);
  const frame = frameAround(focus, scene);
  // Areas are given for the page at rest, where a script's assertion may not have left it.
  await tab.scene();
  const panels: Panel[] = [{ label, bitmap: await photograph(tab, box, focus, frame), boxes }];
  if (reveal) {
    await tab.call('restyle', reveal.changes);
    panels.push({ label: reveal.label, bitmap: await photograph(tab, box, focus, frame), boxes });
  }
  return { title, panels, notes: marks.map(({ note }) => sentence(note)) };
}
