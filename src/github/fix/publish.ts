// Runs beside the write token. So it trusts nothing in the folder, and runs nothing of the project's.

import { openRepository } from '../../change/repository.ts';
import { openStore, type Store } from '../../change/store.ts';
import type { Config } from '../../config/schema.ts';
import { openReportFolder } from '../../gate/report-folder.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { createScratch } from '../../sandbox/scratch.ts';
import { findCheck } from '../check-run.ts';
import type { GitHub } from '../client.ts';
import { readConversation } from '../conversation.ts';
import { storePictures } from '../pictures.ts';
import { recordOf } from '../run-record.ts';
import { attempt } from '../show.ts';
import { shortId } from '../text/finding.ts';
import { offerPull, type Reply, staleReply, suggest } from './deliver.ts';
import { openPatch, RefusedPatch } from './patch.ts';
import { readPull } from './push.ts';
import { findReply, writeReply } from './reply.ts';
import type { FixRequest } from './request.ts';
import { isFixed, rowsOf } from './rows.ts';
import { brief, footerOf, tableOf } from './text.ts';

interface PublishFixOptions {
  request: FixRequest;
  /** The last round's report folder. */
  folder: string;
  /** A local git folder that holds the head. */
  repository: string;
  /** The target branch's, which can put more files out of a fix's reach. */
  config?: Config;
  runUrl?: string;
  /** Addresses of its pictures, which are then not stored in the repository. */
  links?: Record<string, string>;
}

interface PublishedFix {
  /** `suggested`: there are fixes and no pull request, so they are in a comment or on the branch. */
  outcome: Reply['outcome'];
  url?: string;
  /** What could not be done, each with its remedy. */
  problems: string[];
}

async function deliver(
  github: GitHub,
  store: Store,
  { request, folder, config, runUrl, links }: PublishFixOptions,
  problems: string[],
): Promise<Reply> {
  const { head } = request;
  const { branch, isFork, isStale } = await readPull(github, request);
  if (isStale) return staleReply(request);
  const { report, pictures: valid } = await openReportFolder(folder);
  if (report.commits?.head !== head) throw new RefusedPatch(`it is not for ${shortId(head)}`);
  const record = (await findCheck(github, request))?.record ?? recordOf(report, { head });
  const rows = rowsOf(report, request.ids, record.findings);
  const fixed = rows.filter(isFixed);
  if (fixed.length === 0) {
    const paragraphs = ['No fix could be proved, so nothing was pushed.', tableOf(rows)];
    return { outcome: 'nothing', paragraphs };
  }
  if (fixed.some(({ fix }) => fix?.by === 'undo')) throw new RefusedPatch('it reverts the change');
  const patch = await openPatch(store, { folder, name: report.fix?.patch ?? '', head, config });

  const images = fixed
    .map(({ before = '', after = '' }) => [before, after])
    .filter((pair) => pair.every((image) => valid.has(image)));
  let pictures = new Map<string, string>();
  await attempt(problems, 'store the pictures', 'contents: write', async () => {
    pictures = new Map(
      Object.entries(links ?? (await storePictures(github, folder, images.flat()))),
    );
  });
  const delivery = { github, store, request, rows, record, patch, pictures, runUrl, problems };
  if (isFork) return suggest(delivery, 'Lookgate cannot push to a fork.');
  return offerPull(delivery, branch);
}

function refusal(error: unknown, problems: string[]): Reply {
  const isBadFolder = error instanceof UsageError && error.code === 'bad-report';
  if (!isBadFolder && !(error instanceof RefusedPatch)) throw error;
  problems.push(`The fix was refused: ${messageOf(error)}`);
  const text = `⚠️ The fix was refused, and nothing was pushed: ${brief(messageOf(error))}`;
  return { outcome: 'refused', paragraphs: [text] };
}

/** Offers a round's fixes on their pull request. To do so again repeats nothing. */
export async function publishFix(
  github: GitHub,
  options: PublishFixOptions,
): Promise<PublishedFix> {
  const { request, repository } = options;
  const problems: string[] = [];
  const known = findReply(await readConversation(github, request.pull), request);
  if (known?.isDone && known.outcome !== 'failed') {
    return { outcome: known.outcome, url: known.url, problems };
  }
  const scratch = await createScratch();
  try {
    const store = await openStore(await openRepository(repository), scratch.dir);
    const reply = await deliver(github, store, options, problems).catch((error: unknown) =>
      refusal(error, problems),
    );
    const text = [...reply.paragraphs, footerOf(options)].filter(Boolean).join('\n\n');
    const isDone = reply.url !== undefined && problems.length === 0;
    await attempt(problems, 'answer the request', 'pull-requests: write', () =>
      writeReply(github, request, { ...reply, isDone }, text),
    );
    return { outcome: reply.outcome, url: reply.url, problems };
  } finally {
    await scratch.remove();
  }
}

/** Tells whoever asked that no fix will come. A result that was told already stays. */
export async function reportFixFailure(
  github: GitHub,
  request: FixRequest,
  why: string,
): Promise<void> {
  const known = findReply(await readConversation(github, request.pull), request);
  if (known && known.outcome !== 'failed') return;
  const text = `⚠️ The fix could not be made: ${brief(why)}\n\nComment \`/lookgate fix\` to try again, or run \`lookgate fix\` in your checkout.`;
  await writeReply(github, request, { outcome: 'failed' }, text);
}
