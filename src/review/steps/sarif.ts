import { posix } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import type { Severity } from '../../report/schema.ts';

const artifactSchema = z.object({
  uri: z.string().optional(),
  uriBaseId: z.string().optional(),
  index: z.int().optional(),
});
const messageSchema = z.object({ text: z.string().optional() });
const ruleSchema = z.object({
  id: z.string(),
  shortDescription: messageSchema.optional(),
  helpUri: z.string().optional(),
  defaultConfiguration: z.object({ level: z.string().optional() }).optional(),
});
const regionSchema = z.object({ startLine: z.int().optional(), endLine: z.int().optional() });
const placeSchema = z.object({
  artifactLocation: artifactSchema.optional(),
  region: regionSchema.optional(),
});
const resultSchema = z.object({
  ruleId: z.string().nullish(),
  ruleIndex: z.int().optional(),
  kind: z.string().optional(),
  level: z.string().optional(),
  message: messageSchema,
  locations: z.array(z.object({ physicalLocation: placeSchema.optional() })).nullish(),
  suppressions: z.array(z.object({ status: z.string().optional() })).nullish(),
});
const invocationSchema = z.object({
  executionSuccessful: z.boolean().optional(),
  toolExecutionNotifications: z.array(z.object({ message: messageSchema })).optional(),
  toolConfigurationNotifications: z.array(z.object({ message: messageSchema })).optional(),
});
const runSchema = z.object({
  tool: z.object({ driver: z.object({ rules: z.array(ruleSchema).nullish() }) }),
  originalUriBaseIds: z.record(z.string(), artifactSchema).optional(),
  artifacts: z.array(z.object({ location: artifactSchema.optional() })).optional(),
  invocations: z.array(invocationSchema).optional(),
  results: z.array(resultSchema).nullish(),
});
const logSchema = z.object({ runs: z.array(runSchema).min(1) });

type Run = z.infer<typeof runSchema>;

const SEVERITIES: Record<string, Severity> = { error: 'error', warning: 'warning' };

export interface ToolResult {
  ruleId: string;
  severity: Severity;
  message: string;
  helpUri?: string;
  /** From the repository's root. Absent for a result about the whole project. */
  path?: string;
  line?: number;
  endLine?: number;
}

export interface ToolReport {
  results: ToolResult[];
  /** What the tool said, if it says that it did not finish. */
  failure?: string;
}

function pathOf(
  location: z.infer<typeof artifactSchema> | undefined,
  run: Run,
  root: URL,
): string | undefined {
  const { uri, uriBaseId = '' } = location?.uri
    ? location
    : (run.artifacts?.[location?.index ?? -1]?.location ?? {});
  if (!uri) return undefined;
  const base = new URL(run.originalUriBaseIds?.[uriBaseId]?.uri ?? '.', root);
  // Many tools write a plain path where an address is due.
  const escaped = uri.replace(/%(?![\da-f]{2})|[#?]/gi, encodeURIComponent);
  return posix.relative(
    decodeURIComponent(root.pathname),
    decodeURIComponent(new URL(escaped, base).pathname),
  );
}

function resultsOf(run: Run, root: URL): ToolResult[] {
  const rules = run.tool.driver.rules ?? [];
  const byId = new Map(rules.map((rule) => [rule.id, rule]));
  return (run.results ?? [])
    .filter(({ kind = 'fail' }) => kind === 'fail')
    .filter(
      ({ suppressions }) => !suppressions?.some(({ status = 'accepted' }) => status === 'accepted'),
    )
    .map((result) => {
      const rule = byId.get(result.ruleId ?? '') ?? rules[result.ruleIndex ?? -1];
      const place = result.locations?.[0]?.physicalLocation;
      const level = result.level ?? rule?.defaultConfiguration?.level ?? 'warning';
      const line = place?.region?.startLine || undefined;
      const ruleId = result.ruleId ?? rule?.id ?? 'result';
      return {
        ruleId,
        severity: SEVERITIES[level] ?? 'style',
        message: result.message.text ?? rule?.shortDescription?.text ?? ruleId,
        helpUri: rule?.helpUri,
        path: pathOf(place?.artifactLocation, run, root),
        line,
        endLine: line && Math.max(line, place?.region?.endLine ?? line),
      };
    });
}

/** Reads what a tool printed in `folder`. Throws if that is not SARIF. */
export function readSarif(output: string, folder: string): ToolReport {
  // A package manager prints its own lines around a script's.
  const json = output.slice(Math.max(0, output.search(/^\uFEFF?\{/m)), output.lastIndexOf('}') + 1);
  const { runs } = logSchema.parse(JSON.parse(json.trim()));
  const unfinished = runs
    .flatMap((run) => run.invocations ?? [])
    .find((run) => run.executionSuccessful === false);
  const [note] = [
    ...(unfinished?.toolExecutionNotifications ?? []),
    ...(unfinished?.toolConfigurationNotifications ?? []),
  ];
  return {
    results: runs.flatMap((run) => resultsOf(run, pathToFileURL(`${folder}/`))),
    failure: unfinished && (note?.message.text ?? 'no reason given'),
  };
}
