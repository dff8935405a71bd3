// A tab's size, and its pixels.

import type { Session } from './chromium/connection.ts';

/** From here up, a scrollbar takes room as on a desktop. Phones and tablets overlay theirs. */
export const DESKTOP_FROM_PX = 1024;
const CORNER = { width: 8, height: 8 };

export interface Size {
  width: number;
  height: number;
}

export class Screen {
  size: Size = { width: 0, height: 0 };
  private drawsAll = true;

  constructor(
    private readonly session: Session,
    readonly pixelRatio: number,
    private readonly hidesScrollbars: boolean = false,
  ) {}

  async setSize(size: Size): Promise<void> {
    const hidden = size.width < DESKTOP_FROM_PX;
    const wasHidden = this.size.width < DESKTOP_FROM_PX;
    if (this.size.width === 0 || hidden !== wasHidden) {
      await this.session.send('Emulation.setScrollbarsHidden', {
        hidden: hidden || this.hidesScrollbars,
      });
    }
    this.size = size;
    await this.emulate(false);
  }

  async capture(): Promise<Buffer> {
    if (!this.drawsAll) await this.emulate(true);
    const { data } = await this.session.send('Page.captureScreenshot', { optimizeForSpeed: true });
    return Buffer.from(data, 'base64');
  }

  /** Layout needs no pixels, and drawing only a corner of them halves the cost of a resize. */
  private async emulate(drawsAll: boolean): Promise<void> {
    const metrics = this.session.send('Emulation.setDeviceMetricsOverride', {
      ...this.size,
      deviceScaleFactor: this.pixelRatio,
      mobile: false,
      dontSetVisibleSize: true,
    });
    const surface = drawsAll ? this.size : CORNER;
    const changes = drawsAll !== this.drawsAll;
    this.drawsAll = drawsAll;
    await Promise.all([metrics, changes && this.session.send('Emulation.setVisibleSize', surface)]);
  }
}
