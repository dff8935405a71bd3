import type { Outcome } from '../../report/schema.ts';

export const noSite = (reason: string): Outcome => ({
  findings: [],
  coverage: [{ kind: 'step', subject: 'pages', state: 'skipped', reason }],
});

export const NO_PAGES = 'no site was found in the repository, so the review alone decides';
