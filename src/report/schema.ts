import { z } from 'zod';

export const severitySchema = z.enum(['error', 'warning', 'style']);
const statusSchema = z.enum(['new', 'existing', 'dismissed']);
export const verdictSchema = z.enum(['pass', 'fail', 'incomplete']);

const line = z.int().positive();

export const locationSchema = z.object({ path: z.string(), line, endLine: line });

/** Replaces whole lines of a file. */
const editSchema = locationSchema.extend({ replacement: z.string() });

/** Who wrote a finding's edits. `undo` takes a line of the change back, so it is never a fix. */
const authorSchema = z.enum(['rule', 'search', 'poster', 'model', 'undo']);

const proposalSchema = z.object({
  by: authorSchema,
  /** What the edits do, such as `Use max-width in place of width in .plans`. */
  summary: z.string(),
  edits: z.array(editSchema),
});

const boxSchema = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });

/** One page on which a finding shows. */
export const viewSchema = z.object({
  route: z.string(),
  /** Inclusive ranges of viewport widths, in CSS pixels. */
  widths: z.array(z.tuple([z.int(), z.int()])),
  status: statusSchema,
  /** The name of a variant, such as `dark`. Absent for the page as it loads by default. */
  variant: z.string().optional(),
  /** What leads to it, such as `after a click on “Menu”`. Absent for the page at rest. */
  state: z.string().optional(),
  selector: z.string().optional(),
  /** The part of the page that was photographed for a fix. */
  area: boxSchema.optional(),
  /** Relative to the report's folder. */
  image: z.string().optional(),
  /** Where `image` shows the place before and after the change, in its own pixels. */
  sides: z
    .object({
      before: boxSchema,
      after: boxSchema,
      /** How far to the right of `after` the picture `before` starts, when laid over it. */
      shift: z.number(),
    })
    .optional(),
});

/** A finding's lines and their neighbours, with secrets masked. `line` is the first one's number. */
const codeSchema = z.object({ line, lines: z.array(z.string()) });

/** What `merge` needs to make one finding of the parts that several shards have seen. */
const partSchema = z.object({
  /** Parts of one app that share a cause are one finding. */
  app: z.string().optional(),
  cause: z.string(),
  /** The id, unless another cause on a like element comes first. */
  plainId: z.string().regex(/^[0-9a-f]{8}$/),
  /** Of its foremost defect: how grave it is, its page among all, and its place on that page. */
  severity: severitySchema,
  page: z.int(),
  place: z.int(),
  /** What the fingerprint is made of. */
  outcomes: z.array(z.string()),
});

const shardSchema = z.object({ index: z.int().positive(), total: z.int().positive() });

export const findingSchema = z.object({
  id: z.string(),
  rule: z.string(),
  severity: severitySchema,
  status: statusSchema,
  message: z.string(),
  advice: z.string(),
  location: locationSchema.optional(),
  code: codeSchema.optional(),
  edits: z.array(editSchema),
  /** Where `edits` come from. `isProved` once the gate, the build and `fix.verify` passed with them. */
  remedy: proposalSchema.omit({ edits: true }).extend({ isProved: z.boolean() }).optional(),
  /** Repairs that ended the defect in the live page, the best first. Only where they were sought. */
  proposals: z.array(proposalSchema).optional(),
  views: z.array(viewSchema),
  /** Of a change that a person approves: differs when the same thing has changed in another way. */
  fingerprint: z.string().optional(),
  /** Only in the report of a shard. */
  part: partSchema.optional(),
});

export const coverageSchema = z.object({
  kind: z.enum(['file', 'page', 'poster', 'contract', 'design', 'step']),
  subject: z.string(),
  state: z.enum(['checked', 'skipped', 'failed']),
  /** Why it was skipped or failed. On a checked subject, what the check could not see. */
  reason: z.string().optional(),
  /** Of a design: both sides as a whole. Each `image` is relative to the report's folder. */
  pictures: z.array(z.object({ label: z.string(), image: z.string().optional() })).optional(),
});

/** One scenario of a contract, at one width. */
const contractRunSchema = z.object({
  path: z.string(),
  title: z.string(),
  route: z.string(),
  width: z.int(),
  /** Its actions and assertions, in order. */
  checks: z.array(
    z.object({
      step: z.string(),
      name: z.string().optional(),
      line,
      expected: z.string(),
      measured: z.string().optional(),
      result: z.enum(['passed', 'failed', 'not run']),
      /** The id of the finding that tells its failure. */
      finding: z.string().optional(),
    }),
  ),
});

/** One poster as it was drawn. Lengths are pixels of the full canvas, in a preview too. */
export const posterSchema = z.object({
  /** Its file, from the project's root. */
  path: z.string(),
  /** `partial_success` has warnings only. `failed` has an error, or could not be drawn. */
  status: z.enum(['success', 'partial_success', 'failed']),
  /** Why it could not be drawn. It then has no picture and no measurements. */
  reason: z.string().optional(),
  /** Relative to the report's folder. */
  image: z.string().optional(),
  /** The poster before the change. */
  base: z.object({ image: z.string().optional() }).optional(),
  canvas: z.object({ width: z.int(), height: z.int() }).optional(),
  elements: z.array(
    z.object({
      /** Its place in the spec's `elements`. */
      index: z.int(),
      type: z.string(),
      box: boxSchema,
      lines: z.int().optional(),
      fontSize: z.number().optional(),
    }),
  ),
  /** The families that drew its characters. */
  fonts: z.array(z.string()),
  /** The share of the safe area that is free, and the largest free rectangle in it. */
  remainingSpace: z.object({ share: z.number(), largest: boxSchema }).optional(),
  /** The commonest first. */
  colours: z.array(z.object({ hex: z.string(), share: z.number() })),
  /** The ids of its findings. */
  findings: z.array(z.string()),
  ms: z.number().nonnegative(),
});

/** What became of one finding that a fix was asked for. Lines are those of the head. */
const fixOutcomeSchema = z.object({
  id: z.string(),
  state: z.enum(['fixed', 'unfixed']),
  /** The proved fix. Absent where another finding's fix ended this one too. */
  fix: proposalSchema.optional(),
  /** Why it is unfixed, or whose fix ended it. */
  reason: z.string().optional(),
  /** The same place of the page without and with the fix, relative to the report's folder. */
  before: z.string().optional(),
  after: z.string().optional(),
  /** What was tried in vain, in order. */
  refused: z.array(proposalSchema.extend({ reason: z.string() })),
  /** A model's proposal that no proof has tried yet. */
  untried: proposalSchema.optional(),
  /** A model may be asked for another proposal. */
  isOpen: z.boolean(),
});

export const fixSchema = z.object({
  outcomes: z.array(fixOutcomeSchema),
  /** All proved fixes as one git patch against the head, relative to the report's folder. */
  patch: z.string().optional(),
  /** The gate's verdict with the patch applied. */
  verdict: verdictSchema,
  /** Where the patch was committed. */
  branch: z.string().optional(),
  commit: z.string().optional(),
  /**
   * Present where the head had uncommitted work. It was `left-out` of the branch, or the fix builds
   * on it, so that it is `committed` there below the fix.
   */
  uncommitted: z.enum(['left-out', 'committed']).optional(),
  /** The checked-out branch lacks the head, so a merge there would bring the whole change. */
  isElsewhere: z.boolean().optional(),
});

const traceSchema = z.object({
  step: z.string(),
  /** A `held` step waits for a maintainer's approval. */
  state: z.enum(['done', 'failed', 'skipped', 'held']),
  /** The steps that it waited for. */
  needs: z.array(z.string()).optional(),
  /** From the start of its own run. In a merged report, each part counts from its own start. */
  startMs: z.number().nonnegative().optional(),
  ms: z.number().nonnegative(),
  /** Why it was skipped, failed or held. */
  reason: z.string().optional(),
  /** Short phrases, such as `12 changed files` and `2 findings`. */
  inputs: z.array(z.string()).optional(),
  outputs: z.array(z.string()).optional(),
  /** Of a step with a prompt: what the model answered, with secrets masked. */
  answer: z.record(z.string(), z.unknown()).optional(),
  tokens: z.int().nonnegative().optional(),
  /** In the currency of the config's prices. */
  cost: z.number().nonnegative().optional(),
});

export const reportSchema = z.object({
  schemaVersion: z.literal(1),
  verdict: verdictSchema,
  /** The lowest severity at which a new finding blocks. */
  failOn: severitySchema,
  /** In `advisory` mode the verdict is reported and the exit code is 0. */
  mode: z.enum(['gate', 'advisory']),
  /** Absent for a scan. `head` and `policy` are `working-tree` where no commit holds them. */
  commits: z.object({ base: z.string(), head: z.string(), policy: z.string() }).optional(),
  /** Present where this is one share of a run. It never passes until `merge` has joined them all. */
  shard: shardSchema.optional(),
  findings: z.array(findingSchema),
  coverage: z.array(coverageSchema),
  /** Absent where no contract ran. */
  contracts: z.array(contractRunSchema).optional(),
  /** Absent where no poster was drawn. */
  posters: z.array(posterSchema).optional(),
  /** Present where a fix was asked for. The rest of the report is of the head without it. */
  fix: fixSchema.optional(),
  trace: z.array(traceSchema),
});

export type Severity = z.infer<typeof severitySchema>;
export type Status = z.infer<typeof statusSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
export type Location = z.infer<typeof locationSchema>;
export type Edit = z.infer<typeof editSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type FixOutcome = z.infer<typeof fixOutcomeSchema>;
export type Fix = z.infer<typeof fixSchema>;
export type View = z.infer<typeof viewSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Coverage = z.infer<typeof coverageSchema>;
export type ContractRun = z.infer<typeof contractRunSchema>;
export type PosterResult = z.infer<typeof posterSchema>;
export type Shard = z.infer<typeof shardSchema>;
export type Trace = z.infer<typeof traceSchema>;
export type Report = z.infer<typeof reportSchema>;

/** What one step adds to a Report. */
export interface Outcome {
  findings: Finding[];
  coverage: Coverage[];
  contracts?: ContractRun[];
  posters?: PosterResult[];
  /** The steps that need this one must not run. */
  halts?: boolean;
  /** Why the step waits for an approval. */
  held?: string;
  answer?: Trace['answer'];
  /** What the step spent on a model. */
  usage?: Pick<Trace, 'tokens' | 'cost'>;
}

/** Tells how far a long step has come. */
export type OnProgress = (progress: { step: string; done: number; total: number }) => void;
