import { blankPage } from './blank-page.ts';
import { breakpointGap } from './breakpoint-gap.ts';
import { brokenImage } from './broken-image.ts';
import type { Check } from './check.ts';
import { clipped } from './clipped.ts';
import { consoleError } from './console-error.ts';
import { coveredControl } from './covered-control.ts';
import { distortedImage } from './distorted-image.ts';
import { errorScreen } from './error-screen.ts';
import { leakedPlaceholder } from './leaked-placeholder.ts';
import { lowContrast } from './low-contrast.ts';
import { missingGlyph } from './missing-glyph.ts';
import { orphanWrap } from './orphan-wrap.ts';
import { overlap } from './overlap.ts';
import { pageError } from './page-error.ts';
import { pageOverflow } from './page-overflow.ts';
import { requestFailed } from './request-failed.ts';
import { textOverflow } from './text-overflow.ts';

export const CHECKS: Check[] = [
  pageError,
  consoleError,
  requestFailed,
  brokenImage,
  blankPage,
  errorScreen,
  pageOverflow,
  textOverflow,
  clipped,
  overlap,
  coveredControl,
  leakedPlaceholder,
  missingGlyph,
  lowContrast,
  distortedImage,
  orphanWrap,
  breakpointGap,
];
