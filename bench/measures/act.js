import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { scan } from '../../dist/index.js';
import { writeConfig } from '../lib/repository.js';
import { progress } from '../lib/results.js';

const CASES_FOLDER = 'WAI/content-assets/wcag-act-rules';

const RULES = [
  { label: 'contrast', actId: 'afw4f7', rule: 'low-contrast', needed: 34, viewport: {} },
  {
    label: 'clipping',
    actId: '59br37',
    rule: 'clipped',
    needed: 13,
    viewport: { widths: [640, 640], height: 512 },
  },
];

function findMistake(report, rule, { expected, relativePath }) {
  const route = `/${CASES_FOLDER}/${relativePath}`;
  const coverage = report.coverage.find(({ subject }) => subject === route);
  // Silence about a page that was never checked is not a right answer.
  if (coverage?.state !== 'checked') return `not checked: ${coverage?.reason}`;
  const finding = report.findings.find(
    (candidate) => candidate.rule === rule && candidate.views.some((view) => view.route === route),
  );
  if (expected === 'failed') return finding ? undefined : 'missed';
  return finding && `wrongly reported: ${finding.message}`;
}

async function scoreRule(context, testcases, { label, actId, rule, needed, viewport }) {
  progress(`act: ${label}`);
  const cases = testcases.filter(({ ruleId }) => ruleId === actId);
  const cwd = join(context.scratch, 'act');
  await writeConfig(cwd);
  const report = await scan({
    targets: cases.map(({ relativePath }) => join(context.act, CASES_FOLDER, relativePath)),
    root: context.act,
    cwd,
    out: join(context.out, 'act', label),
    ...viewport,
  });
  const mistakes = cases.flatMap((entry) => {
    const mistake = findMistake(report, rule, entry);
    return mistake ? `${label}, ${entry.testcaseTitle} (${entry.relativePath}): ${mistake}` : [];
  });
  const right = cases.length - mistakes.length;
  return { figure: `${label} ${right} of ${cases.length}`, met: right >= needed, mistakes };
}

export async function act(context) {
  const list = await readFile(join(context.act, CASES_FOLDER, 'testcases.json'), 'utf8');
  const scores = [];
  for (const rule of RULES) scores.push(await scoreRule(context, JSON.parse(list).testcases, rule));
  return {
    title: 'W3C ACT cases',
    figure: scores.map(({ figure }) => figure).join('; '),
    target: 'contrast 34 of 34; clipping at least 13 of 14',
    met: scores.every(({ met }) => met),
    details: scores.flatMap(({ mistakes }) => mistakes),
  };
}
