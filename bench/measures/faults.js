import { checkCase, loadCases } from '../lib/cases.js';
import { amongDecoys, scoreLine } from '../lib/decoys.js';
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
const TARGET_RIGHT_SHARE = 0.9;
const MAX_WRONG_SHARE = 0.02;

// `low-contrast` is an error only under 1.5:1, which a case marks with `severe`.
const WARNING_RULES = new Set([
  'missing-glyph',
  'low-contrast',
  'distorted-image',
  'orphan-wrap',
  'breakpoint-gap',
  'visual-change',
]);

export function showsFault(view, { route, width }) {
  if (view.status !== 'new' || view.route !== route) return false;
  return view.widths.some(([from, to]) => from <= width && width <= to);
}

function judge(fault, report, patch) {
  const rules = [fault.rule].flat();
  const finding = newFindings(report).find(
    ({ rule, views }) => rules.includes(rule) && views.some((view) => showsFault(view, fault)),
  );
  const shouldBlock = fault.severe || !WARNING_RULES.has(rules[0]);
  // A visual change is no defect, and is not blamed.
  const line = rules[0] === 'visual-change' ? undefined : scoreLine(finding?.location, patch);
  const blocked = report.verdict === 'fail';
  return {
    ...fault,
    rules,
    report,
    finding,
    found: finding !== undefined,
    line,
    shouldBlock,
    blocked,
  };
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

function countLines(results) {
  const scored = (score) => count(results, ({ line }) => line === score);
  return {
    right: scored('right'),
    wrong: scored('wrong'),
    none: scored('none'),
    all: count(results, ({ line }) => line),
  };
}

function describeLines(results) {
  const { right, wrong, none, all } = countLines(results);
  return `line right for ${share(right, all)}, wrong for ${wrong}, none for ${none}`;
}

function describeBlame({ id, line, finding }) {
  if (!finding || !line || line === 'right') return [];
  const { location, advice } = finding;
  if (!location) return [`no line: ${id}`];
  return [`wrong line: ${id}, ${location.path}:${location.line}-${location.endLine}: ${advice}`];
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
    const report = await checkCase(context, 'faults', amongDecoys(fault));
    const repository = await context.repositoryOf(fault.site);
    const result = judge(fault, report, await repository.patch());
    progress(
      `faults: ${fault.id}: ${result.found ? 'found' : 'MISSED'}, line ${result.line ?? 'not scored'}`,
    );
    results.push(result);
  }
  if (results.length === 0) return undefined;
  const between = results.filter((result) => result.between);
  const lines = countLines(results);
  return {
    title: 'Seeded faults',
    figure: `${describeFound(results)}; ${describeLines(results)}`,
    target: 'at least 95% found; the line right for at least 90% and wrong for at most 2%',
    met:
      count(results, ({ found }) => found) >= TARGET_SHARE * results.length &&
      lines.right >= TARGET_RIGHT_SHARE * lines.all &&
      lines.wrong <= MAX_WRONG_SHARE * lines.all,
    details: [
      describeBlocked(results),
      `visible only away from the three viewports: ${describeFound(between)}`,
      ...perSite(
        results,
        (own) => `${describeFound(own)}; ${describeBlocked(own)}; ${describeLines(own)}`,
      ),
      ...results.flatMap(describeProblem),
      ...results.flatMap(describeBlame),
    ],
  };
}
