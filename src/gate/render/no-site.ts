import type { Outcome } from '../../report/schema.ts';
import { skippedOutcome } from '../steps/graph.ts';

export const noSite = (reason: string): Outcome => skippedOutcome('pages', reason);

export const NO_PAGES = 'no site was found in the repository, so the review alone decides';
