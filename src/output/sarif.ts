import type {
  Coverage,
  Finding,
  FixOutcome,
  Location,
  Proposal,
  Report,
} from '../report/schema.ts';
import { decidingViews, describeConditions, summariseViews } from './finding-text.ts';
import { toJson } from './json.ts';
import { plainLine, relativeUrl } from './plain.ts';

const LEVELS = { error: 'error', warning: 'warning', style: 'note' };

/** In a SARIF message, `[text](target)` is a link unless its brackets are escaped. */
function message(text: string): { text: string } {
  return { text: plainLine(text).replace(/[\\[\]]/g, '\\$&') };
}

function physicalLocation({ path, line, endLine }: Location) {
  return {
    artifactLocation: { uri: relativeUrl(path), uriBaseId: '%SRCROOT%' },
    region: { startLine: line, endLine },
  };
}

function locationOf(finding: Finding) {
  const pages = decidingViews(finding).map((view) => ({
    name: view.route,
    fullyQualifiedName: view.route + describeConditions(view),
    kind: 'resource',
  }));
  const distinct = new Map(pages.map((page) => [page.fullyQualifiedName, page]));
  return {
    ...(finding.location && { physicalLocation: physicalLocation(finding.location) }),
    ...(distinct.size > 0 && { logicalLocations: [...distinct.values()] }),
  };
}

/** A region of whole lines leaves out the last line's end, as a replacement does. */
function fixOf({ summary, edits }: Omit<Proposal, 'by'>) {
  const artifactChanges = [...new Set(edits.map(({ path }) => path))].map((path) => ({
    artifactLocation: physicalLocation({ path, line: 1, endLine: 1 }).artifactLocation,
    replacements: edits
      .filter((edit) => edit.path === path)
      .map((edit) => ({
        deletedRegion: physicalLocation(edit).region,
        insertedContent: { text: edit.replacement },
      })),
  }));
  return { description: message(summary), artifactChanges };
}

function resultOf(finding: Finding, rules: string[], outcome?: FixOutcome) {
  const { remedy, edits } = finding;
  const proved = outcome?.fix ?? (remedy?.isProved ? { ...remedy, edits } : undefined);
  const views = summariseViews(finding);
  const seen = views.length > 0 ? `Seen on ${views.join('; ')}` : '';
  const sentences = [finding.message, seen, finding.advice].filter(Boolean);
  const text = sentences.map((sentence) => sentence.replace(/(?<![.!?])$/, '.')).join(' ');
  const location = locationOf(finding);
  return {
    ruleId: finding.rule,
    ruleIndex: rules.indexOf(finding.rule),
    level: LEVELS[finding.severity],
    message: message(text),
    locations: Object.keys(location).length > 0 ? [location] : [],
    partialFingerprints: { 'lookgate/v1': finding.id },
    baselineState: finding.status === 'existing' ? 'unchanged' : 'new',
    suppressions: finding.status === 'dismissed' ? [{ kind: 'external' }] : [],
    ...(proved && { fixes: [fixOf(proved)] }),
    properties: {
      views: finding.views,
      ...(outcome && { fix: { state: outcome.state, reason: outcome.reason } }),
    },
  };
}

function notificationOf({ kind, subject, reason = 'no reason given' }: Coverage) {
  return { level: 'error', message: message(`Could not check ${kind} ${subject}: ${reason}`) };
}

/** SARIF 2.1.0. What could not be checked makes the invocation unsuccessful. */
export function formatSarif(report: Report, { version }: { version?: string } = {}): string {
  const rules = [...new Set(report.findings.map((finding) => finding.rule))];
  const failed = report.coverage.filter((entry) => entry.state === 'failed');
  const { outcomes = [], ...fix } = report.fix ?? {};
  return toJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Lookgate', version, rules: rules.map((id) => ({ id })) } },
        invocations: [
          {
            executionSuccessful: failed.length === 0,
            toolExecutionNotifications: failed.map(notificationOf),
          },
        ],
        results: report.findings.map((finding) =>
          resultOf(
            finding,
            rules,
            outcomes.find(({ id }) => id === finding.id),
          ),
        ),
        properties: {
          verdict: report.verdict,
          commits: report.commits,
          ...(report.fix && { fix }),
        },
      },
    ],
  });
}
