import type { Config } from '../../config/schema.ts';
import type { StepConfig } from '../../config/steps.ts';
import type { Finding } from '../../report/schema.ts';

/** A step's findings, at the severity that `rules` gives its id. */
export function withSeverities(findings: Finding[], step: StepConfig, config: Config): Finding[] {
  const severity = config.rules[step.id];
  if (severity === 'off') return [];
  return findings.map((finding) => ({ ...finding, severity: severity ?? finding.severity }));
}
