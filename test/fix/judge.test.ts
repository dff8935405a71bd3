import { expect, test } from 'vitest';
import { judgeFix } from '../../src/fix/judge.ts';
import { unchanged, unreachable } from '../../src/report/reach.ts';
import type { Coverage, Finding, Outcome, View } from '../../src/report/schema.ts';

const view = (route: string, to = 600, selector = '.a'): View => ({
  route,
  selector,
  widths: [[320, to]],
  status: 'new',
});

function finding(id: string, rule: string, views: View[], more: Partial<Finding> = {}): Finding {
  const texts = { message: `Message ${id}`, advice: '' };
  return { id, rule, views, severity: 'error', status: 'new', edits: [], ...texts, ...more };
}

const page = (subject: string): Coverage => ({ kind: 'page', subject, state: 'checked' });
const failed = (kind: Coverage['kind'], subject: string): Coverage => ({
  kind,
  subject,
  state: 'failed',
  reason: 'it hung',
});
const PAGES = [page('/a'), page('/b'), page('/c')];
const wide = finding('1', 'page-overflow', [view('/a'), view('/b')]);
const cut = finding('2', 'clipped', [view('/a', 400, '.b')]);

function judge({ findings = [cut], coverage = PAGES }: Partial<Outcome>) {
  const head = { findings: [wide, cut], coverage: PAGES };
  return judgeFix({
    head,
    fixed: { findings, coverage },
    targets: [wide],
    edits: [],
    ownSteps: [],
  });
}

test.each<[string, Partial<Outcome>, string[]]>([
  ['another finding stays', {}, ['1']],
  ['another finding ends too', { findings: [] }, ['1', '2']],
  ['another finding takes a new id', { findings: [{ ...cut, id: '9' }] }, ['1']],
  [
    'the mended page looks new',
    { findings: [cut, finding('3', 'visual-change', [view('/b')])] },
    ['1'],
  ],
  ['a page is as on the base', { coverage: [page('/a'), unchanged('/b', 'same')] }, ['1']],
])('a fix is proved where %s', (_, fixed, ended) => {
  expect(judge(fixed)).toEqual({ ended });
});

test.each<[string, Partial<Outcome>]>([
  ['The finding remains', { findings: [{ ...wide, views: [view('/b', 330)] }] }],
  ['The finding remains', { findings: [{ ...wide, id: '9', views: [view('/b')] }] }],
  ['It only suppresses', { findings: [{ ...wide, status: 'dismissed' }] }],
  ['It brings a new finding', { findings: [finding('3', 'overlap', [view('/a')])] }],
  ['makes another finding worse', { findings: [{ ...cut, views: [view('/a', 900, '.b')] }] }],
  [
    'a page that the change left alone',
    { findings: [finding('3', 'visual-change', [view('/c')])] },
  ],
  ['It breaks the build', { findings: [finding('3', 'build-failed', [])] }],
  ['page /b could not be checked: it is no longer found', { coverage: [page('/a')] }],
  ['page /b could not be checked', { coverage: [page('/a'), unreachable('/b', 'a login')] }],
  ['page /c could not be checked', { coverage: [page('/a'), page('/b'), failed('page', '/c')] }],
  ['step pages could not be checked', { coverage: [...PAGES, failed('step', 'pages')] }],
])('a fix is refused: %s', (reason, fixed) => {
  expect(judge(fixed)).toMatchObject({ reason: expect.stringContaining(reason) });
});

test('a lookalike in code that takes over the id of a fixed one is still itself', () => {
  const at = (id: string, line: number): Finding =>
    finding(id, 'rule', [], { location: { path: 'a.js', line, endLine: line } });
  const first = at('1', 1);
  const judged = judgeFix({
    head: { findings: [first, at('2', 5)], coverage: [] },
    fixed: { findings: [at('1', 6)], coverage: [] },
    targets: [first],
    edits: [{ path: 'a.js', line: 1, endLine: 1, replacement: 'x\ny' }],
    ownSteps: [],
  });
  expect(judged).toEqual({ ended: ['1'] });
});
