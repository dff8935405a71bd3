// The mouse. Measuring scrolls the page under it, so between actions it is taken off the page, and
// what it hovered over is held in that state.

import type { Session } from './chromium/connection.ts';

interface Point {
  x: number;
  y: number;
}

const OFF_THE_PAGE: Point = { x: -1, y: -1 };
const HOVERED = `(() => {
  const within = (root) => [...root.querySelectorAll(':hover')].flatMap((element) =>
    [element, ...(element.shadowRoot ? within(element.shadowRoot) : [])]);
  return within(document);
})()`;

export class Pointer {
  isLifted = false;
  private at?: Point;
  private held: number[] = [];

  constructor(private readonly session: Session) {}

  async moveTo({ x, y }: Point, clicks: boolean): Promise<void> {
    this.at = { x, y };
    const press = (type: 'mousePressed' | 'mouseReleased'): Promise<unknown> =>
      this.session.send('Input.dispatchMouseEvent', {
        type,
        x,
        y,
        button: 'left',
        buttons: type === 'mousePressed' ? 1 : 0,
        clickCount: 1,
      });
    // They arrive in order. A move alone would wait for the next frame.
    await Promise.all([
      this.move(this.at),
      clicks && press('mousePressed'),
      clicks && press('mouseReleased'),
    ]);
  }

  /** Call while the page is deaf to the mouse. */
  async lift(): Promise<void> {
    if (!this.at || this.isLifted) return;
    const { session } = this;
    await Promise.all([session.send('DOM.enable'), session.send('CSS.enable')]);
    await session.send('DOM.getDocument', { depth: 0 });
    const { result: list } = await session.send('Runtime.evaluate', { expression: HOVERED });
    const { result: entries } = await session.send('Runtime.getProperties', {
      objectId: list.objectId ?? '',
      ownProperties: true,
    });
    const objects = entries.flatMap(({ value }) => value?.objectId ?? []);
    const nodes = objects.map((objectId) => session.send('DOM.requestNode', { objectId }));
    this.held = (await Promise.all(nodes)).map(({ nodeId }) => nodeId);
    await this.force(['hover']);
    await this.move(OFF_THE_PAGE);
    this.isLifted = true;
  }

  /** Call while the page is deaf to the mouse. */
  async putBack(): Promise<void> {
    if (!this.at || !this.isLifted) return;
    await this.move(this.at);
    await this.force([]);
    this.isLifted = false;
  }

  /** For a new page. */
  async forget(): Promise<void> {
    if (!this.at) return;
    if (!this.isLifted) await this.move(OFF_THE_PAGE);
    this.at = undefined;
    this.isLifted = false;
    await this.session.send('CSS.disable');
    await this.session.send('DOM.disable').catch(() => {});
  }

  private async move(point: Point): Promise<void> {
    await this.session.send('Input.dispatchMouseEvent', { type: 'mouseMoved', ...point });
  }

  private async force(forcedPseudoClasses: string[]): Promise<void> {
    const forcing = this.held.map((nodeId) =>
      this.session.send('CSS.forcePseudoState', { nodeId, forcedPseudoClasses }),
    );
    // An element may be gone by now.
    await Promise.allSettled(forcing);
  }
}
