import { expect, test } from 'vitest';
import { needsApproval } from '../../src/github/approval.ts';
import type { Report } from '../../src/index.ts';
import { checkPullRequest, createPullRequest, policyChanges } from '../gate/pull-request.ts';
import { checkChange, page, summary } from '../support/pages.ts';
import { CONTRACT, popoverSite, SHARE } from './popover.ts';

const at = (name: string): string => `.lookgate/contracts/${name}.yml`;
const says = (word: string): string => `{ type: content, selector: h1, contains: ${word} }`;
const on = (route: string, ...assertions: string[]): string =>
  `route: ${route}\nassertions: [${assertions.join(', ')}]\n`;
const contractsIn = ({ coverage }: Report): Record<string, string> =>
  Object.fromEntries(
    coverage.filter(({ kind }) => kind === 'contract').map((one) => [one.subject, one.state]),
  );

test('a change that shows only after a click breaks the contract of its page', async () => {
  const base = {
    ...popoverSite('works'),
    'about.html': page('<h1>About</h1>'),
    [CONTRACT]: SHARE,
    [at('about')]: on('/about', says('About')),
  };
  const script = (popoverSite('works')['app.js'] ?? '').replace("'Mail'", "'Post'");
  const report = await checkChange(base, { 'app.js': script }, false);
  expect(summary(report).filter((line) => line.includes('error'))).toEqual(['new error contract']);
  expect(contractsIn(report)).toEqual({ [CONTRACT]: 'checked', [at('about')]: 'skipped' });
});

test('a cut popover is one error, though the gate also opens it by itself', async () => {
  const base = { ...popoverSite('works'), [CONTRACT]: SHARE };
  const report = await checkChange(base, popoverSite('cut'), false);
  expect(summary(report).filter((line) => line.includes('error'))).toEqual(['new error contract']);
  const finding = report.findings.find(({ rule }) => rule === 'contract');
  expect(Object.keys(popoverSite('cut'))).toContain(finding?.location?.path);
});

test('a contract runs where a click leads from an unchanged page to a changed one', async () => {
  const base = {
    'index.html': page('<h1>Home</h1><a href="plans.html">Plans</a>'),
    'plans.html': page('<h1>Plans</h1>'),
    [at('a')]: `steps: [{ action: { type: click, text: Plans }, assertions: [${says('Plans')}] }]`,
  };
  const report = await checkChange(base, { 'plans.html': page('<h1>Prices</h1>') }, false);
  expect(summary(report)).toContain('new error contract');
});

test('an old failure does not block, one that the change adds does, and a lost page fails', async () => {
  const report = await checkChange(
    {
      'index.html': page('<h1>Home</h1>'),
      'old.html': page('<h1>Old</h1>'),
      [at('home')]: on('/', says('Welcome')),
      [at('old')]: on('/old.html', says('Old')),
      [at('never')]: on('/never', says('Never')),
    },
    { [at('home')]: on('/', says('Welcome'), says('Hello')), 'old.html': null },
    false,
  );
  expect(report.findings.map(({ status, message }) => [status, message])).toEqual([
    ['new', 'Expected h1 to contain “Hello”, but its text is “Home”'],
    ['existing', 'Expected h1 to contain “Welcome”, but its text is “Home”'],
  ]);
  expect(contractsIn(report)).toEqual({
    [at('home')]: 'checked',
    [at('old')]: 'failed',
    [at('never')]: 'skipped',
  });
});

test('a new contract runs on a built app that is unchanged, on a page that is not listed', async () => {
  const report = await checkChange(
    {
      '.lookgate/config.yml': 'app: { build: cp -r src dist, dir: dist }\nexcludePages: [/team*]',
      'src/index.html': page('<h1>Home</h1>'),
      'src/team.html': page('<h1>Team</h1>'),
    },
    { [at('team')]: on('/team.html', says('Crew')) },
    false,
  );
  expect(summary(report)).toEqual(['new error contract']);
  expect(report.contracts).toMatchObject([{ route: '/team.html', checks: [{ result: 'failed' }] }]);
});

test('an invalid contract stops a local check', async () => {
  const change = checkChange({ 'index.html': page('Hi') }, { [at('a')]: '- type: exits' });
  await expect(change).rejects.toThrow(/a\.yml:1: .*"exists"/);
});

test('one approval covers a page and its contract that change together', async () => {
  const repo = createPullRequest(
    { 'index.html': page('<h1>Plans</h1>'), [at('a')]: on('/', says('Plans')) },
    { 'index.html': page('<h1>Prices</h1>'), [at('a')]: on('/', says('Prices')) },
  );
  const { findings } = await checkPullRequest(repo, { only: ['review', 'pages'] });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors.map((finding) => [finding.rule, needsApproval(finding)])).toEqual([
    ['contract', true],
    ['policy-change', true],
  ]);
});

const wide = (px: number, more = ''): string => `{ type: rect, text: A, minWidth: ${px}${more} }`;

test.each([
  ['deleted', { [at('a')]: null }, 1],
  ['given a looser limit', { [at('a')]: on('/', wide(90)) }, 1],
  ['moved to another width', { [at('a')]: `${on('/', wide(100))}viewports: [375]` }, 1],
  ['given a tighter limit', { [at('a')]: on('/', wide(110), says('More')) }, 0],
  ['renamed and reworded', { [at('a')]: null, [at('b')]: on('/', wide(100, ', desc: B')) }, 0],
])('a contract that is %s', async (_, change, held) => {
  const repo = createPullRequest({ [at('a')]: on('/', wide(100)) }, change);
  expect(policyChanges(await checkPullRequest(repo))).toHaveLength(held);
});

test('a pull request cannot merge an invalid contract', async () => {
  const repo = createPullRequest({ 'a.txt': 'a' }, { [at('a')]: '- type: exits' });
  expect(summary(await checkPullRequest(repo))).toEqual(['new error invalid-policy']);
});
