import type { Deviation } from './sketch.ts';

/** A deviation of structure or of pixels. */
export interface Mismatch
  extends Pick<
    Deviation,
    'property' | 'message' | 'advice' | 'selector' | 'count' | 'design' | 'page'
  > {
  /** Index into the elements of the page's scene. */
  element?: number;
  /** Its values without any words of the page. The same on two commits if it is as large. */
  reading: string;
}
