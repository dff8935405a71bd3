import { picturedViews } from '../output/digest.ts';
import { picturesOfPoster } from '../output/posters.ts';
import { UsageError } from '../report/errors.ts';
import type { Finding, Report, Verdict } from '../report/schema.ts';
import type { GitHub } from './client.ts';
import { readConversation } from './conversation.ts';
import { postInlineReview } from './inline-review.ts';
import { prunePictures, storePictures } from './pictures.ts';
import { recordOf } from './run-record.ts';
import { attempt, isStale, type Showing, showStanding, standingIn, startShowing } from './show.ts';
import type { Standing } from './standing.ts';
import { formatSummary } from './summary.ts';
import { updateThreads } from './thread-endings.ts';

/** A step's summary may hold 1 MiB. */
const MAX_JOB_SUMMARY_BYTES = 900_000;

export interface PublishOptions {
  /** Already judged by the target branch's policy. */
  report: Report;
  /** Where its pictures are. */
  folder: string;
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
  if (commits && /^[0-9a-f]{40,64}$/.test(commits.head)) return commits.head;
  throw new UsageError(
    'no-commit',
    'This report is not of a commit, so it belongs to no pull request. Make it with: lookgate check --head HEAD',
  );
}

async function addPictures(showing: Showing, standing: Standing, folder: string): Promise<void> {
  const { github, record, problems } = showing;
  const picturesOf = (findings: Finding[]): string[] =>
    findings.flatMap((finding) => picturedViews(finding)[0]?.image ?? []);
  const posters = record.posters.flatMap(picturesOfPoster).map(({ image }) => image);
  // Only the first few are stored.
  const images = [...picturesOf(standing.blocking), ...posters, ...picturesOf(standing.warnings)];
  await attempt(problems, 'store the pictures', 'contents: write', async () => {
    record.pictures = await storePictures(github, folder, images);
  });
}

/** Posts a Report to its pull request. To do so again repeats nothing. */
export async function publish(github: GitHub, options: PublishOptions): Promise<Published> {
  const { report, folder, pull, queue: isQueue, mode, reportUrl, runUrl } = options;
  const record = recordOf(report, { head: headOf(report), reportUrl, runUrl });
  const opening = await readConversation(github, pull);
  const showing = await startShowing(opening, { github, record, mode, isQueue });
  const { problems } = showing;
  const foreseen = standingIn(opening, showing);

  if (!isStale(opening, showing)) await addPictures(showing, foreseen, folder);
  const shown = await showStanding(pull, showing);
  if (shown && !isStale(shown.conversation, showing) && !isQueue) {
    const { conversation, standing } = shown;
    await attempt(problems, 'comment on the lines', 'pull-requests: write', () =>
      postInlineReview(github, conversation, standing),
    );
    await attempt(problems, 'resolve threads', 'contents: write', () =>
      updateThreads(github, conversation, standing, report),
    );
  }
  if (shown && Object.keys(record.pictures).length > 0) {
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
