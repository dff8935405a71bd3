import { assembleReport } from '../../src/report/assemble.ts';
import type { Coverage, Finding, Report, View } from '../../src/report/schema.ts';

export function view(overrides: Partial<View> = {}): View {
  return { route: '/pricing.html', widths: [[320, 611]], status: 'new', ...overrides };
}

export function finding(overrides: Partial<Finding> = {}): Finding {
  return {
    id: '3f9a1c07',
    rule: 'page-overflow',
    severity: 'error',
    status: 'new',
    message: 'The plan table is 612 px wide in a 375 px viewport',
    advice: 'Use max-width in place of width',
    location: { path: 'css/site.css', line: 41, endLine: 42 },
    edits: [],
    views: [view({ selector: '.plans', image: 'images/3f9a1c07.png' })],
    ...overrides,
  };
}

export function page(subject: string, state: Coverage['state'], reason?: string): Coverage {
  return { kind: 'page', subject, state, reason };
}

export function report(findings: Finding[] = [], coverage: Coverage[] = []): Report {
  const commits = { base: 'a'.repeat(40), head: 'working-tree', policy: 'working-tree' };
  const run = { failOn: 'error', mode: 'gate', commits } as const;
  return assembleReport([{ findings, coverage }], { ...run, trace: [] });
}

/** A Report with something in every section. */
export function fullReport(): Report {
  return report(
    [
      finding(),
      finding({
        id: '00000001',
        rule: 'no-console',
        severity: 'warning',
        message: 'A console.log is left in',
        advice: 'Remove it',
        location: { path: 'js/app.js', line: 7, endLine: 7 },
        views: [],
      }),
      finding({ id: '00000002', rule: 'broken-image', status: 'existing', views: [] }),
      finding({ id: '00000003', rule: 'broken-image', status: 'existing', views: [] }),
      finding({ id: '00000004', rule: 'overlap', status: 'dismissed', views: [] }),
    ],
    [
      { kind: 'file', subject: 'js/app.js', state: 'checked' },
      page('/', 'checked', 'fonts.example could not be reached'),
      page('/pricing.html', 'checked', 'fonts.example could not be reached'),
      page('/about.html', 'skipped', 'nothing it loads changed'),
      page('/map.html', 'failed', 'it did not load in 30 s'),
    ],
  );
}
