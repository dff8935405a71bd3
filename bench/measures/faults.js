import { checkCase, loadCases } from '../lib/cases.js';
import {
  count,
  describeFailures,
  describeFinding,
  indent,
  newFindings,
  perSite,
  progress,
  share,
} from '../lib/results.js';

const TARGET_SHARE = 0.95;

// `low-contrast` is an error only under 1.5:1, which a case marks with `severe`.
const WARNING_RULES = new Set([
  'missing-glyph',
  'low-contrast',
  'distorted-image',
  'orphan-wrap',
  'breakpoint-gap',
  'visual-change',
]);

function showsFault(view, { route, width }) {
  if (view.status !== 'new' || view.route !== route) return false;
  return view.widths.some(([from, to]) => from <= width && width <= to);
}

function judge(fault, report) {
  const rules = [fault.rule].flat();
  const found = newFindings(report).some(
    ({ rule, views }) => rules.includes(rule) && views.some((view) => showsFault(view, fault)),
  );
  const shouldBlock = fault.severe || !WARNING_RULES.has(rules[0]);
  return { ...fault, rules, report, found, shouldBlock, blocked: report.verdict === 'fail' };
}

function describeFound(results) {
  const found = count(results, (result) => result.found);
  return `${share(found, results.length)} found`;
}

function describeBlocked(results) {
  const errors = results.filter(({ shouldBlock }) => shouldBlock);
  const blocked = count(errors, (result) => result.blocked);
  return `${blocked} of ${errors.length} error-level faults blocked`;
}

function describeProblem({ id, rules, width, route, report, found, shouldBlock, blocked }) {
  if (found && (blocked || !shouldBlock)) return [];
  const what = found ? 'found, but did not block' : 'missed';
  return [
    `${what}: ${id}, ${rules.join(' or ')} on ${route} at ${width} px; verdict ${report.verdict}`,
    ...indent([...newFindings(report).map(describeFinding), ...describeFailures(report)]),
  ];
}

export async function faults(context) {
  const results = [];
  for (const fault of await loadCases('faults', context.sites, context.pattern)) {
    const result = judge(fault, await checkCase(context, 'faults', fault));
    progress(`faults: ${fault.id}: ${result.found ? 'found' : 'MISSED'}`);
    results.push(result);
  }
  if (results.length === 0) return undefined;
  const between = results.filter((result) => result.between);
  return {
    title: 'Seeded faults',
    figure: describeFound(results),
    target: 'at least 95% found',
    met: count(results, ({ found }) => found) >= TARGET_SHARE * results.length,
    details: [
      describeBlocked(results),
      `visible only away from the three viewports: ${describeFound(between)}`,
      ...perSite(results, (own) => `${describeFound(own)}; ${describeBlocked(own)}`),
      ...results.flatMap(describeProblem),
    ],
  };
}
