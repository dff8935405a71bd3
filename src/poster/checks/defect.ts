import type { Rect } from '../../browser/facts.ts';
import { quote } from '../../browser/naming.ts';
import type { Severity } from '../../report/schema.ts';
import type { ElementFacts, SlotFacts } from '../facts.ts';
import type { Reading } from '../legibility.ts';

export interface Observed extends ElementFacts {
  /** Its characters that no font has. */
  missing: string[];
  /** Absent where the text plainly stands out. */
  contrast?: Reading;
  /** Of a QR code: what the final picture says. */
  decoded?: string;
}

export interface PosterFacts {
  canvas: Rect;
  safeArea: Rect;
  elements: Observed[];
  slots: SlotFacts[];
}

export interface Defect {
  rule: string;
  severity: Severity;
  element: Observed;
  other?: Observed;
  message: string;
  advice: string;
  /** How bad it is, in the rule's own measure: more is worse. */
  amount?: number;
  /** What to mark in the picture, if not the element. */
  area?: Rect;
}

export type PosterCheck = (facts: PosterFacts) => Defect[];

export function nameOf({ type, content }: ElementFacts): string {
  const noun = type === 'qr' ? 'QR code' : type;
  return content ? `${noun} ${quote(content.replace(/\s+/g, ' '))}` : noun;
}

export const px = (length: number): string => `${Math.round(length)} px`;
