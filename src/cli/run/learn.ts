import { join } from 'node:path';
import { DEFAULT_OUT } from '../../config/places.ts';
import { openReportFolder } from '../../gate/report-folder.ts';
import { type Lesson, notLearned, type Offer, titleOf } from '../../learn/lesson.ts';
import { learnOnBranch, withLocalProject } from '../../learn/local.ts';
import type { Project } from '../../learn/project.ts';
import { findHabits, type Habit } from '../../learn/suppressions.ts';
import { toJson } from '../../output/json.ts';
import { count, listSome, plainLines } from '../../output/plain.ts';
import type { Finding } from '../../report/schema.ts';

interface Flags extends Pick<Lesson, 'bad' | 'good' | 'paths' | 'id' | 'except'> {
  finding?: string;
  branch?: string;
  report?: string;
  format: 'text' | 'json';
}

const FINDING_ID = /^[0-9a-f]{8}$/;

const indented = (text: string): string => text.trimEnd().replace(/^/gm, '  ');

async function readFinding(project: Project, id: string, folder?: string): Promise<Finding> {
  const { report } = await openReportFolder(folder ?? join(project.change.root, DEFAULT_OUT));
  const finding = report.findings.find((candidate) => candidate.id === id);
  if (finding) return finding;
  throw notLearned(
    `The last report has no finding ${id}. Run lookgate check, and take an id from it.`,
  );
}

async function lessonOf(project: Project, text: string, flags: Flags): Promise<Lesson> {
  const { bad, good, paths, id, except } = flags;
  const findingId = except && FINDING_ID.test(except) ? except : flags.finding;
  if (!findingId) return { text, bad, good, paths, id, except };
  const finding = await readFinding(project, findingId, flags.report);
  const isExcused = except !== undefined || finding.status === 'dismissed';
  return { text, bad, good, paths, id, finding, except: isExcused ? finding.rule : undefined };
}

function describeHabits(habits: Habit[]): string {
  const lines = habits.map(({ rule, paths }) => {
    const files = listSome([...new Set(paths)]);
    return `${rule} is suppressed ${count(paths.length, 'time')}, in ${files}\n  lookgate learn "REASON" --except ${rule} --paths GLOB`;
  });
  if (lines.length > 0) return lines.join('\n\n');
  return 'No rule is suppressed more than once. To make a rule of a remark: lookgate learn "TEXT"';
}

function describeOffer(offer: Offer & { branch: string }): string {
  const { path, content, kind, facts, places, branch } = offer;
  const shown =
    kind === 'rule'
      ? content
      : `Still flagged: ${offer.bad.join(', ')}\nLeft alone: ${offer.good.join(', ')}`;
  const paragraphs = [
    `${titleOf(offer)}, in ${path}`,
    indented(shown),
    [...facts, ...places.map(indented)].join('\n'),
    `It is on the new branch ${branch}. To take it: git merge ${branch}`,
  ];
  return paragraphs.join('\n\n');
}

export function runLearn(text: string, flags: Flags): Promise<void> {
  const print = (data: object, words: string): void =>
    console.log(flags.format === 'json' ? toJson(data).trimEnd() : plainLines(words).join('\n'));
  return withLocalProject(process.cwd(), async (project) => {
    if (!text && !flags.finding && !flags.except && !flags.bad && !flags.good) {
      const habits = await findHabits(project);
      return print({ habits }, describeHabits(habits));
    }
    const offer = await learnOnBranch(project, await lessonOf(project, text, flags), flags.branch);
    print(offer, describeOffer(offer));
  });
}
