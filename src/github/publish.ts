import { commitSchema } from '../change/commit-id.ts';
import { picturedViews } from '../output/finding-text.ts';
import { picturesOfPoster } from '../output/posters.ts';
import { UsageError } from '../report/errors.ts';
import type { Finding, Report, Verdict } from '../report/schema.ts';
import type { GitHub } from './client.ts';
import { type Conversation, readConversation } from './conversation.ts';
import { postInlineReview } from './inline/review.ts';
import { updateThreads } from './inline/thread-endings.ts';
import { MAX_PICTURES, prunePictures, storePictures } from './pictures.ts';
import { recordOf } from './run-record.ts';
import { attempt, isStale, type Showing, showStanding, standingIn, startShowing } from './show.ts';
import type { Standing } from './standing.ts';
import { formatSummary } from './text/summary.ts';

/** A step's summary may hold 1 MiB. */
const MAX_JOB_SUMMARY_BYTES = 900_000;

export interface PublishOptions {
  /** Already judged by the target branch's policy. */
  report: Report;
  /** Where its pictures are. */
  folder: string;
  /** Addresses of its pictures, which are then not stored in the repository. */
  links?: Record<string, string>;
  /** The pending check that this run completes. */
  checkId?: number;
  pull: number;
  /** The report is of a merge group's commit. */
  queue?: boolean;
  /** Takes the place of the report's. */
  mode?: Report['mode'];
  reportUrl?: string;
  runUrl?: string;
}

export interface Published {
  /** `stale`: the pull request has moved on or is closed, so nothing was written. */
  outcome: 'published' | 'stale';
  /** With dismissals and approvals counted. */
  verdict: Verdict;
  /** Also true under an override and in the advisory mode. */
  passes: boolean;
  checkPosted: boolean;
  /** For the job's summary. */
  markdown: string;
  /** What could not be done, each with its remedy. */
  problems: string[];
}

export function headOf({ commits }: Report): string {
  if (commits && commitSchema.safeParse(commits.head).success) return commits.head;
  throw new UsageError(
    'no-commit',
    'This report is not of a commit, so it belongs to no pull request. Make it with: lookgate check --head HEAD',
  );
}

function pickLinks(links: Record<string, string>, images: string[]): Record<string, string> {
  const shown = [...new Set(images)].slice(0, MAX_PICTURES);
  return Object.fromEntries(Object.entries(links).filter(([image]) => shown.includes(image)));
}

async function addPictures(
  showing: Showing,
  standing: Standing,
  { folder, links }: PublishOptions,
): Promise<void> {
  const { github, record, problems } = showing;
  const picturesOf = (findings: Finding[]): string[] =>
    findings.flatMap((finding) => picturedViews(finding)[0]?.image ?? []);
  const posters = record.posters.flatMap(picturesOfPoster).map(({ image }) => image);
  // Only the first few are stored.
  const images = [...picturesOf(standing.blocking), ...posters, ...picturesOf(standing.warnings)];
  await attempt(problems, 'store the pictures', 'contents: write', async () => {
    record.pictures = links
      ? pickLinks(links, images)
      : await storePictures(github, folder, images);
  });
}

async function commentOnLines(
  showing: Showing,
  conversation: Conversation,
  report: Report,
): Promise<void> {
  if (showing.isQueue || isStale(conversation, showing)) return;
  const { github, problems } = showing;
  const standing = standingIn(conversation, showing);
  await attempt(problems, 'comment on the lines', 'pull-requests: write', () =>
    postInlineReview(github, conversation, standing),
  );
  await attempt(problems, 'resolve threads', 'contents: write', () =>
    updateThreads(github, conversation, standing, report),
  );
}

/** Posts a Report to its pull request. To do so again repeats nothing. */
export async function publish(github: GitHub, options: PublishOptions): Promise<Published> {
  const { report, links, checkId, pull, queue: isQueue, mode, reportUrl, runUrl } = options;
  const record = recordOf(report, { head: headOf(report), reportUrl, runUrl });
  const opening = await readConversation(github, pull);
  const showing = await startShowing(opening, {
    github,
    record,
    mode,
    isQueue,
    checkId,
    isRun: true,
  });
  const { problems } = showing;
  const foreseen = standingIn(opening, showing);

  if (!isStale(opening, showing)) await addPictures(showing, foreseen, options);
  // A pending check tells a job that is run again that there is more to do, so it goes last.
  if (checkId) await commentOnLines(showing, opening, report);
  const shown = await showStanding(pull, showing);
  if (shown && !checkId) await commentOnLines(showing, shown.conversation, report);
  if (shown && !links && Object.keys(record.pictures).length > 0) {
    await attempt(problems, 'prune old pictures', 'contents: write', () => prunePictures(github));
  }

  const standing = shown?.standing ?? foreseen;
  const { webUrl } = github;
  return {
    outcome: shown ? 'published' : 'stale',
    verdict: standing.verdict,
    passes: standing.passes,
    checkPosted: shown?.checkPosted ?? false,
    markdown: formatSummary(standing, { webUrl, isQueue, maxBytes: MAX_JOB_SUMMARY_BYTES }),
    problems: [...new Set(problems)],
  };
}
