// How proved fixes reach their author: as a pull request, or else as suggestions and a patch.

import type { Store } from '../../change/store.ts';
import { count } from '../../output/plain.ts';
import type { GitHub } from '../client.ts';
import { storeFile } from '../pictures.ts';
import type { RunRecord } from '../run-record.ts';
import { attempt } from '../show.ts';
import { link, name, shortId } from '../text/finding.ts';
import type { Patch } from './patch.ts';
import { compareUrl, isForbiddenToActions, writeFixPull } from './pull.ts';
import { type Pushed, pushFix } from './push.ts';
import type { FixResult } from './reply.ts';
import { type FixRequest, fixBranchOf } from './request.ts';
import { isFixed, type Row } from './rows.ts';
import { postSuggestions } from './suggestions.ts';
import {
  brief,
  descriptionOf,
  type Presentation,
  patchOf,
  picturesOf,
  tableOf,
  tallyOf,
} from './text.ts';

const KEPT = 'Kept from an earlier request. It was proved then, apart from the newer fixes';
const SETTING =
  'This repository does not let Actions open pull requests. An admin can turn on **Allow GitHub Actions to create and approve pull requests** under Settings, Actions, General.';

interface Delivery extends Presentation {
  github: GitHub;
  store: Store;
  patch: Patch;
  record: RunRecord;
  problems: string[];
}

export interface Reply extends FixResult {
  outcome: Exclude<FixResult['outcome'], 'failed'>;
  paragraphs: string[];
}

export function staleReply({ head }: FixRequest): Reply {
  const text = `⚠️ ${shortId(head)} is no longer the head of an open pull request, so nothing was pushed. Once the new head is checked, comment \`/lookgate fix\` again.`;
  return { outcome: 'stale', paragraphs: [text] };
}

export async function suggest(delivery: Delivery, why: string): Promise<Reply> {
  const { github, request, rows, record, patch, runUrl, problems } = delivery;
  const paths = patch.files.map(({ path }) => path);
  let suggested = 0;
  await attempt(problems, 'post the suggestions', 'pull-requests: write', async () => {
    suggested = await postSuggestions(github, { pull: request.pull, record, rows, paths });
  });
  let url: string | undefined;
  await attempt(problems, 'store the patch', 'contents: write', async () => {
    url = await storeFile(github, patch.text, '.patch');
  });
  const inline = `The review has ${count(suggested, 'one-click suggestion')}. The fixes were proved together.`;
  const paragraphs = [
    `🔧 Proved fixes for ${tallyOf(rows)}. ${why}`,
    tableOf(rows),
    ...(suggested > 0 ? [inline] : []),
    ...patchOf(patch.text, url, runUrl),
    ...picturesOf(delivery),
  ];
  return { outcome: 'suggested', url, paragraphs };
}

function withKept({ rows, record }: Delivery, ids: string[]): Row[] {
  const kept = ids.map((id): Row => {
    const finding = record.findings.find((each) => each.id === id);
    return { id, finding, state: 'fixed', reason: KEPT, refused: [], isOpen: false };
  });
  return [...kept, ...rows.filter(({ id }) => !ids.includes(id))];
}

async function openPull(delivery: Delivery, base: string): Promise<Reply> {
  const { github, request, rows, problems } = delivery;
  const head = fixBranchOf(request.pull);
  const title = `Fix ${count(rows.filter(isFixed).length, 'finding')} of #${request.pull}`;
  const body = descriptionOf(delivery);
  let reply: Reply | undefined;
  await attempt(problems, 'open the pull request', 'pull-requests: write', async () => {
    const { number, url, isNew } = await writeFixPull(github, { head, base, title, body });
    const text = `🔧 ${isNew ? 'Opened' : 'Updated'} #${number}, with proved fixes for ${tallyOf(rows)}. Merge it to bring them into this branch.`;
    const paragraphs = [text, tableOf(rows.filter((row) => !isFixed(row)))];
    reply = { outcome: isNew ? 'opened' : 'updated', url, paragraphs };
  });
  if (reply) return reply;

  const problem = problems.pop() ?? '';
  problems.push(isForbiddenToActions(problem) ? SETTING.replaceAll('**', '') : problem);
  const url = compareUrl(github, base, head);
  const paragraphs = [
    `🔧 Proved fixes for ${tallyOf(rows)} are on the branch ${name(head)}. ${link('Open its pull request', url)}.`,
    isForbiddenToActions(problem) ? SETTING : brief(problem),
    tableOf(rows),
    ...picturesOf(delivery),
  ];
  return { outcome: 'suggested', url, paragraphs };
}

/** `base` is the author's branch. */
export async function offerPull(delivery: Delivery, base: string): Promise<Reply> {
  const { github, store, request, rows, patch, problems } = delivery;
  let pushed = undefined as Pushed | undefined;
  await attempt(problems, 'push the fix branch', 'contents: write', async () => {
    pushed = await pushFix(github, store, request, { rows, files: patch.files });
  });
  const branch = name(fixBranchOf(request.pull));
  const next = 'Merge its pull request or delete the branch, and the next request gets a new one.';
  switch (pushed?.state) {
    case 'pushed':
      return openPull({ ...delivery, rows: withKept(delivery, pushed.kept) }, base);
    case 'stale':
      return staleReply(request);
    case 'taken':
      return suggest(delivery, `Somebody has pushed to ${branch}, so it is left as it is. ${next}`);
    case 'conflict':
      return suggest(delivery, `They conflict with the earlier fixes on ${branch}. ${next}`);
    default:
      return suggest(delivery, brief(problems.at(-1) ?? ''));
  }
}
