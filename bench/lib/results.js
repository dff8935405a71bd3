/** The rules that count as having found a fault of each kind. */
export const RULES_BY_KIND = {
  overflow: ['page-overflow', 'text-overflow', 'clipped'],
  overlap: ['overlap', 'covered-control'],
  crash: ['page-error', 'console-error', 'blank-page', 'error-screen'],
  file: ['broken-image', 'request-failed'],
  distortion: ['distorted-image'],
  contrast: ['low-contrast'],
  placeholder: ['leaked-placeholder'],
  build: ['build-failed'],
};

export const progress = (line) => process.stderr.write(`${line}\n`);

export function share(part, whole) {
  const percent = whole === 0 ? '' : ` (${((100 * part) / whole).toFixed(1)}%)`;
  return `${part} of ${whole}${percent}`;
}

export const count = (items, test) => items.filter(test).length;

/** One line for each site that has results. */
export function perSite(results, describe) {
  const sites = new Set(results.map(({ site }) => site));
  return [...sites].map((site) => {
    const own = results.filter((result) => result.site === site);
    return `${site.name}: ${describe(own)}`;
  });
}

export function describeFinding({ rule, severity, message, views }) {
  const ranges = views
    .filter(({ status }) => status === 'new')
    .flatMap(({ widths }) => widths.map((range) => range.join('-')));
  const where = ranges.length > 0 ? ` at ${[...new Set(ranges)].join(', ')}` : '';
  return `${rule} (${severity})${where}: ${message}`;
}

export function describeAtLine({ rule, location, message }) {
  const where = location ? `${location.path}:${location.line}-${location.endLine}` : 'no line';
  return `${rule}, ${where}: ${message.split('\n')[0]}`;
}

export const newFindings = (report) => report.findings.filter(({ status }) => status === 'new');

export function describeFailures(report) {
  return report.coverage
    .filter(({ state }) => state === 'failed')
    .map(({ subject, reason }) => `${subject} failed: ${reason}`);
}

export const indent = (lines) => lines.map((line) => `  ${line}`);

export function printMeasure({ title, figure, target, met, details }) {
  console.log(`\n${title}: ${figure}`);
  console.log(`  target: ${target} (${met ? 'met' : 'NOT MET'})`);
  for (const line of indent(details)) console.log(line);
}
