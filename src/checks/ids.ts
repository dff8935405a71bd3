// Apart from the checks, so that a run with no pages need not load them.

/** Found by comparing two renders, so it is a rule without a check. */
export const VISUAL_CHANGE = 'visual-change';

/** Found by comparing a page with its design. */
export const DESIGN_MISMATCH = 'design-mismatch';

/** Found before there is a page to check. */
export const BUILD_FAILED = 'build-failed';
export const PAGE_GONE = 'page-gone';

/** A broken assertion, or an action that could not be done. */
export const CONTRACT = 'contract';

export const CHECK_IDS = [
  'page-error',
  'console-error',
  'request-failed',
  'broken-image',
  'blank-page',
  'error-screen',
  'page-overflow',
  'text-overflow',
  'clipped',
  'overlap',
  'covered-control',
  'leaked-placeholder',
  'missing-glyph',
  'low-contrast',
  'distorted-image',
  'orphan-wrap',
  'breakpoint-gap',
] as const;

/** These checks find that a page's content is gone as a whole. */
export const LOST_CONTENT = /^(blank-page|error-screen)$/;

/** What only a poster can break. It is also held to some of the checks above. */
export const POSTER_RULES = [
  'no-space',
  'too-many-lines',
  'outside-safe-area',
  'tight-fit',
  'unreadable-qr',
] as const;

export const PAGE_RULES: string[] = [
  ...CHECK_IDS,
  VISUAL_CHANGE,
  DESIGN_MISMATCH,
  BUILD_FAILED,
  PAGE_GONE,
  CONTRACT,
  ...POSTER_RULES,
];

/** A change that loosens the gate, or alters how it runs. No config can lower it. */
export const POLICY_CHANGE = 'policy-change';

/** A step with `approval: true` holds the change. No config can lower it. */
export const NEEDS_APPROVAL = 'needs-approval';

/** A config, rule or contract file that the change leaves invalid. It is mended, never approved. */
export const INVALID_POLICY = 'invalid-policy';
