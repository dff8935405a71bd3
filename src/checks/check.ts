import type { Rect } from '../browser/facts.ts';
import type { StackFrame } from '../browser/log.ts';
import type { Box, Scene } from '../browser/scene.ts';
import type { Severity } from '../report/schema.ts';
import type { CHECK_IDS } from './ids.ts';

/** A claim for pixels to confirm: hiding this box changes what is drawn in this area. */
export interface Proof {
  box: Box;
  area: Rect;
  /** Taken away first, when the claim is that this covers the box. */
  without?: Box;
}

/** A possible defect at one width. It becomes a finding once compared and confirmed. */
export interface Candidate {
  /** The element at fault. */
  box?: Box;
  /** Stands for the element where a defect has none, or is better known by an address. */
  identity?: string;
  /** A second way to know it on the base, for when a rename or a move changed its identity. */
  signature?: string;
  /** Candidates that share this have one cause, whatever their elements. */
  cause?: string;
  /** How bad it is, in the unit of its check's `tolerance`. */
  amount: number;
  message: string;
  advice: string;
  /** What the picture boxes, and what it writes beside each number. */
  marks: { area?: Rect; note: string }[];
  /** The element that the picture scrolls to, when that is not `box`. */
  subject?: Box;
  severity?: Severity;
  /** Why this may not be the change's fault. Makes it a warning. */
  doubt?: string;
  proofs?: Proof[];
  frame?: StackFrame;
  /** Its frames in the site's own files, innermost first. */
  stack?: StackFrame[];
}

interface CheckBase {
  id: (typeof CHECK_IDS)[number];
  /** What a person sees, for the manual. */
  summary: string;
  severity: Severity;
  /** By how much an old defect must grow to be clearly worse. */
  tolerance(before: number): number;
  /** It does not come and go with the layout, so one look at the base serves every width. */
  steady?: boolean;
  /** Wider letters could cause it. */
  dependsOnFont?: boolean;
}

export interface SceneCheck extends CheckBase {
  find(scene: Scene): Candidate[];
}

/** Judges a narrow band of widths by the widths just beside it. */
export interface BandCheck extends CheckBase {
  findInBand(below: Scene, band: Scene, above: Scene): Candidate[];
}

export type Check = SceneCheck | BandCheck;

/** Rewording moves an old spill by a few letters, which is not clearly worse. */
export const pixelTolerance = (before: number): number => Math.max(24, before * 0.25);
export const anyIncrease = (): number => 0;

export const px = (value: number): string => `${Math.round(value)} px`;
