import { blocks } from '../../dist/index.js';
import { checkCase, loadCases } from '../lib/cases.js';
import { describeFailures, describeFinding, indent, perSite, progress } from '../lib/results.js';

const isBlocked = ({ report }) => report.verdict !== 'pass';

const describeBlocked = (results) =>
  `${results.filter(isBlocked).length} of ${results.length} blocked`;

function describeBlock({ id, route, report }) {
  const blockers = report.findings.filter((finding) => blocks(finding, report.failOn));
  return [
    `false block: ${id} on ${route}; verdict ${report.verdict}`,
    ...indent([...blockers.map(describeFinding), ...describeFailures(report)]),
  ];
}

export async function harmless(context) {
  const results = [];
  for (const change of await loadCases('harmless', context.sites, context.pattern)) {
    const report = await checkCase(context, 'harmless', change);
    progress(`harmless: ${change.id}: ${report.verdict}`);
    results.push({ ...change, report });
  }
  if (results.length === 0) return undefined;
  return {
    title: 'Harmless changes',
    figure: describeBlocked(results),
    target: 'none blocked',
    met: !results.some(isBlocked),
    details: [
      ...perSite(results, describeBlocked),
      ...results.filter(isBlocked).flatMap(describeBlock),
    ],
  };
}
