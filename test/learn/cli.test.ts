import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withLocalProject } from '../../src/learn/local.ts';
import { propose } from '../../src/learn/propose.ts';
import { lookgate } from '../cli/lookgate.ts';
import { says, startModel } from '../model/support.ts';
import { finding, view } from '../output/reports.ts';
import { createRepo } from '../support/repo.ts';
import { DRAFT, SHOP } from './support.ts';

const offerFor = (dir, lesson) =>
  withLocalProject(dir, (project) => propose(project, lesson, project.config));

test('snippets become a rule on a new branch, which the gate then applies', async () => {
  const repo = createRepo(SHOP);
  repo.write({ 'src/draft.js': 'console.log(1);\n' });
  const before = repo.git('status', '--porcelain');
  const args = [
    'Use the logger',
    '--bad',
    "console.log('paid', id);",
    '--good',
    "logger.info('paid', id);",
  ];
  const { stdout, stderr } = await lookgate(['learn', ...args], { cwd: repo.dir });
  expect(stdout, stderr).toContain('It would fire 3 times today, in 2 of 3 files');
  expect(stdout).toContain('src/cart.js:2');
  expect(repo.git('status', '--porcelain')).toBe(before);
  const branch = 'lookgate-learn-use-the-logger';
  expect(repo.git('diff', '--name-only', 'main', branch)).toBe(
    '.lookgate/rules/use-the-logger.yml',
  );

  repo.git('merge', branch);
  const checked = await lookgate(['check', '--only', 'review', '--format', 'json'], {
    cwd: repo.dir,
  });
  expect(JSON.parse(checked.stdout).findings).toMatchObject([
    { rule: 'use-the-logger', status: 'new' },
  ]);
});

test('what the snippets share becomes a wildcard', async () => {
  const { dir } = createRepo({ ...SHOP, 'a.css': 'a {}\n', 'a.py': 'x = 1\n' });
  const cases = [
    ['if (a == b) go();', 'if (a === b) go();', { pattern: '$_ == $_' }],
    ['el.innerHTML = text', 'el.textContent = text', { pattern: '$_.innerHTML = $_' }],
    ['const n = parseInt(é)', 'const n = parseInt(é, 10)', { pattern: 'parseInt($_)' }],
    ['var x = 1;', 'const x = 1;', { pattern: 'var $_' }],
    ['Math.random()', 'Math.floor(x)', { pattern: 'Math.random($$$)' }],
    ['print(x)', 'log.info(x)', { pattern: 'print($$$)' }, ['*.py']],
    ['color: red !important;', 'color: red;', { regex: '!\\s*\\bimportant\\b' }, ['*.css']],
  ];
  for (const [bad, good, matcher, paths] of cases) {
    const offer = await offerFor(dir, { text: 'No', bad: [bad], good: [good], paths });
    expect.soft(parse(offer.content)).toMatchObject(matcher);
  }
  const same = { text: 'No', bad: ['go()'], good: ['go()'] };
  await expect(offerFor(dir, same)).rejects.toThrow('good[0] is flagged');
  await expect(offerFor(dir, { text: 'Be kind' })).rejects.toThrow('--bad CODE --good CODE');
});

test('a finding becomes an exception for its file alone', async () => {
  const repo = createRepo(SHOP);
  const cwd = repo.dir;
  const check = async () =>
    JSON.parse((await lookgate(['check', '--only', 'review', '--format', 'json'], { cwd })).stdout)
      .findings;
  repo.write({ 'app/[id]/page.js': 'debugger;\n', 'app/i/page.js': 'debugger;\n' });
  const { id } = (await check()).find(({ location }) => location.path.includes('['));
  const { stdout, stderr } = await lookgate(
    ['learn', 'It teaches', '--except', id, '--branch', 'x'],
    { cwd },
  );
  expect(stdout, stderr).toContain('fires 2 times today, and would fire 1 time');
  repo.git('merge', 'x');
  expect((await check()).map(({ location }) => location.path)).toEqual(['app/i/page.js']);

  const second = await offerFor(cwd, { text: 'Too', except: 'no-debugger', paths: ['app/i'] });
  expect(second.content).toContain('# It teaches');
  const everywhere = { text: 'All', except: 'no-debugger', paths: ['**'] };
  await expect(offerFor(cwd, everywhere)).rejects.toThrow('set it to off');
});

test('a page finding becomes an allow entry, with or without a config', async () => {
  const pins = finding({ rule: 'overlap', views: [view({ route: '/map', selector: '.pin' })] });
  const lesson = { text: 'Pins may touch', except: 'overlap', finding: pins };
  const allow = [{ rule: 'overlap', route: '/map', selector: '.pin', reason: 'Pins may touch' }];
  expect(parse((await offerFor(createRepo(SHOP).dir, lesson)).content)).toEqual({ allow });
  const { dir } = createRepo({ '.lookgate/config.yaml': '# Ours\nfailOn: warning\n' });
  const { path, content } = await offerFor(dir, lesson);
  expect([path, parse(content)]).toEqual(['.lookgate/config.yaml', { failOn: 'warning', allow }]);
  expect(content).toContain('# Ours');
});

test('with no text it lists what keeps being suppressed', async () => {
  const line = 'debugger; // lookgate-ignore no-debugger: a lesson\n';
  const { dir } = createRepo({ 'lessons/a.js': line, 'lessons/b.js': line });
  const { stdout } = await lookgate(['learn'], { cwd: dir });
  expect(stdout).toContain('no-debugger is suppressed 2 times, in lessons/a.js, lessons/b.js');
});

test('a draft that fails goes back to the model, three times at most', async () => {
  const { dir } = createRepo(SHOP);
  const wide = { ...DRAFT, matcher: '$A.$B($$$)' };
  const drafts = [wide, { ...DRAFT, id: '../../x' }, { ...DRAFT, id: 'no-debugger' }, DRAFT];
  const requests = await startModel((_, index) => says(drafts[index] ?? wide));
  const offer = await offerFor(dir, { text: 'Use the logger' });
  expect(offer).toMatchObject({
    path: '.lookgate/rules/use-logger.yml',
    places: ['src/cart.js:1', 'src/cart.js:2'],
  });
  expect(requests[1].text).toContain('good[0] is flagged');
  await expect(offerFor(dir, { text: 'Again' })).rejects.toThrow(
    "None of the model's 4 drafts passed",
  );
  expect(requests).toHaveLength(8);
});

test("a prose rule's examples are judged without their labels", async () => {
  const { dir } = createRepo(SHOP);
  const prose = { ...DRAFT, kind: 'prose', matcher: 'Log through the logger.' };
  const answers = [prose, { breaks: [true, true] }, prose, { breaks: [true, false] }];
  const requests = await startModel((_, index) => says(answers[index]));
  const offer = await offerFor(dir, { text: 'Use the logger' });
  expect(requests[2].text).toContain('This good example is flagged');
  expect(offer.facts[1]).toContain('not counted');
});
