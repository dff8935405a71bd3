import type { Outcome } from '../report/schema.ts';

export const noSite = (reason: string): Outcome => ({
  findings: [],
  coverage: [{ kind: 'step', subject: 'pages', state: 'skipped', reason }],
});

export const NO_PAGES = 'the repository has no HTML page that works without a build';
