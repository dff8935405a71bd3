// Makes of the shards' reports what one run would have found.

import { VISUAL_CHANGE } from '../checks/ids.ts';
import { digest } from '../report/id.ts';
import { groupBy, unique } from '../report/lists.ts';
import type { Coverage, Finding, Outcome, Report, Shard, Trace } from '../report/schema.ts';
import { isInAnotherShard, nameOfShard, ownCoverage, SHARDS_STEP } from '../report/shard.ts';
import { SEVERITY_RANK } from '../report/verdict.ts';
import { isUnrendered } from './render/languages.ts';

export type ShardReport = Report & { shard: Shard };
type Part = Finding & Required<Pick<Finding, 'part'>>;

export const isShardReport = (report: Report): report is ShardReport => report.shard !== undefined;
const isPart = (finding: Finding): finding is Part => finding.part !== undefined;

function findMismatch(shards: Shard[]): string | undefined {
  const totals = [...new Set(shards.map(({ total }) => total))];
  const [total = 0] = totals;
  if (totals.length > 1) {
    return `the shards ${shards.map(nameOfShard).join(', ')} are of different splits. Give every job the same N in --shard I/N`;
  }
  const all = Array.from({ length: total }, (_, at) => ({ index: at + 1, total }));
  const copiesOf = ({ index }: Shard): number => shards.filter((one) => one.index === index).length;
  const missing = all.filter((one) => copiesOf(one) === 0).map(nameOfShard);
  const doubled = all.filter((one) => copiesOf(one) > 1).map(nameOfShard);
  const faults = [
    missing.length > 0 && `no report is of shard ${missing.join(', ')}`,
    doubled.length > 0 && `several reports are of shard ${doubled.join(', ')}`,
  ].filter(Boolean);
  if (faults.length === 0) return undefined;
  return `${faults.join(', and ')}. Merge exactly one report of each shard`;
}

function joinCoverage(reports: ShardReport[]): Coverage[] {
  const all = reports.flatMap(({ coverage, shard }) => ownCoverage(coverage, shard));
  const subjects = groupBy(all, ({ kind, subject }) => `${kind} ${subject}`);
  const joined = subjects.flatMap(([, entries]): Coverage[] => {
    const first = entries[0] as Coverage;
    // One shard that shows a language or a theme is enough.
    if (isUnrendered(first) && entries.length < reports.length) return [];
    const results = entries.filter((entry) => !isInAnotherShard(entry));
    if (results.length > 0) return results;
    const reason = 'no shard checked it. Run every shard again, on the same commits and config';
    return [{ ...first, state: 'failed', reason }];
  });
  const reason = findMismatch(reports.map(({ shard }) => shard));
  if (!reason) return joined;
  return [{ kind: 'step', subject: SHARDS_STEP, state: 'failed', reason }, ...joined];
}

/** The order in which one run meets the defects. */
const byPrecedence = (a: Part, b: Part): number =>
  Number(b.status === 'new') - Number(a.status === 'new') ||
  SEVERITY_RANK[b.part.severity] - SEVERITY_RANK[a.part.severity] ||
  a.part.page - b.part.page ||
  a.part.place - b.part.place;

function toWhole(id: string, parts: Part[]): Finding {
  // A part is milder than its defect where a crash on its pages blocks for it.
  const ordered = parts.toSorted(
    (a, b) =>
      Number(b.status === 'new') - Number(a.status === 'new') ||
      SEVERITY_RANK[b.severity] - SEVERITY_RANK[a.severity] ||
      byPrecedence(a, b),
  );
  const { part: _, ...lead } = ordered[0] as Part;
  const outcomes = unique(parts.flatMap(({ part }) => part.outcomes)).sort();
  return {
    ...lead,
    id,
    views: ordered.flatMap(({ views }) => views),
    ...(outcomes.length > 0 && { fingerprint: digest(outcomes.join()) }),
  };
}

/** Gives the ids as `cluster` in pages/findings.ts does. */
function joinParts(parts: Part[]): Finding[] {
  return groupBy(parts, ({ part }) => part.app).flatMap(([, ofApp]) => {
    const byId = new Map<string, Part[]>();
    for (const [, members] of groupBy(ofApp.toSorted(byPrecedence), ({ part }) => part.cause)) {
      const { rule, id: distinctId, part } = members[0] as Part;
      const id = rule !== VISUAL_CHANGE && byId.has(part.plainId) ? distinctId : part.plainId;
      byId.set(id, [...(byId.get(id) ?? []), ...members]);
    }
    return [...byId].map(([id, members]) => toWhole(id, members));
  });
}

/** Every shard tells of a dead link or a failed build, and two may have consulted the same page. */
function withoutRepeatedViews(findings: Finding[]): Finding[] {
  const seen = new Set<string>();
  return findings.map((finding) => ({
    ...finding,
    views: finding.views.filter(({ route, variant, state, status, widths }) => {
      const name = JSON.stringify([finding.id, route, variant, state, status, widths]);
      return !seen.has(name) && seen.add(name);
    }),
  }));
}

function traceOf({ trace, shard }: ShardReport): Trace[] {
  return trace.map((entry) => ({
    ...entry,
    inputs: [...(entry.inputs ?? []), `shard ${nameOfShard(shard)}`],
  }));
}

/** What is missing, doubled or of another split is `failed` coverage. */
export function joinShards(shards: ShardReport[]): Outcome & Pick<Report, 'trace'> {
  const reports = shards.toSorted((a, b) => a.shard.index - b.shard.index);
  const findings = reports.flatMap((report) => report.findings);
  const wholes = joinParts(findings.filter(isPart));
  return {
    findings: withoutRepeatedViews([...wholes, ...findings.filter((one) => !isPart(one))]),
    coverage: joinCoverage(reports),
    contracts: reports.flatMap(({ contracts = [] }) => contracts),
    posters: reports.flatMap(({ posters = [] }) => posters),
    trace: reports.flatMap(traceOf),
  };
}
