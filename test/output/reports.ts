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

/** Has every part that report.html can draw. `text` stands wherever a user's text can. */
export function richReport(text: string, image: string): Report {
  const side = { x: 0, y: 0, width: 200, height: 100 };
  const sides = { before: side, after: { ...side, x: 200 }, shift: 0 };
  const rich = fullReport();
  rich.findings[0] = finding({
    rule: text,
    message: text,
    advice: text,
    location: { path: `src/${text}`, line: 41, endLine: 41 },
    code: { line: 40, lines: ['.plans {', `  ${text}`, '}'] },
    views: [view({ route: text, selector: text, variant: text, state: text, image, sides })],
  });
  const mended = finding({ id: '00000005', message: text, views: [] });
  rich.findings.push(mended);
  const fix = { by: 'rule' as const, summary: text, edits: [] };
  const outcome = { id: mended.id, fix, before: image, after: image, refused: [], isOpen: false };
  rich.fix = { verdict: 'fail', branch: text, outcomes: [{ ...outcome, state: 'fixed' }] };
  const pictures = [{ label: text, image }];
  rich.coverage.push({ kind: 'design', subject: text, state: 'checked', reason: text, pictures });
  const drawn = { elements: [], fonts: [], colours: [], findings: [], ms: 1 };
  rich.posters = [{ ...drawn, path: text, status: 'success', image, base: { image } }];
  const check = { step: text, line: 3, expected: text, measured: text, result: 'failed' } as const;
  rich.contracts = [{ path: text, title: text, route: text, width: 375, checks: [check] }];
  rich.trace = [
    { step: 'review', state: 'done', ms: 200, inputs: [text], outputs: ['2 findings'] },
    { step: 'model', state: 'done', needs: ['review'], startMs: 200, ms: 1500, tokens: 1200 },
    { step: text, state: 'failed', ms: 900, reason: text },
    { step: 'e2e', state: 'skipped', needs: [text], ms: 0, reason: 'its need failed' },
    { step: 'sign-off', state: 'held', needs: ['review'], ms: 0 },
  ];
  return rich;
}
