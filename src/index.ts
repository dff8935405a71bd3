export { keepBrowserWarm } from './browser/warm.ts';
export { type Config, configSchema } from './config/schema.ts';
export { checkAndSuggest, fix } from './fix/on-demand.ts';
export type { FixOptions } from './fix/round.ts';
export { type CheckOptions, check } from './gate/check.ts';
export type { CompareOptions } from './gate/compare/options.ts';
export { compare } from './gate/compare.ts';
export { type GenerateOptions, generate } from './gate/generate.ts';
export { type Inspection, type InspectOptions, inspect } from './gate/inspect.ts';
export { type MergeOptions, mergeReports as merge } from './gate/merge.ts';
export { type PosterOptions, poster } from './gate/posters.ts';
export { type ReviewOptions, review, type WrittenTasks } from './gate/review.ts';
export { type ScanOptions, scan } from './gate/scan.ts';
export { type VerifyOptions, verify } from './gate/verify.ts';
export {
  type Measurement,
  type MeasureOptions,
  type Measurer,
  measure,
  openMeasurer,
} from './poster/measure/measurer.ts';
export { type MeasureRequest, measureRequestSchema } from './poster/measure/request.ts';
export { UsageError } from './report/errors.ts';
export {
  type ContractRun,
  type Coverage,
  type Edit,
  type Finding,
  type Fix,
  type FixOutcome,
  type Location,
  type OnProgress,
  type PosterResult,
  type Report,
  reportSchema,
  type Severity,
  type Shard,
  type Status,
  type Trace,
  type Verdict,
  type View,
} from './report/schema.ts';
export { blocks, exitCodeOf } from './report/verdict.ts';
