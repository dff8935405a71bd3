import { type Offer, titleOf } from '../../learn/lesson.ts';
import { fenced, prose } from '../../output/markdown-text.ts';
import { shorten } from '../../output/plain.ts';
import type { GitHub } from '../client.ts';
import { postComment } from '../commands/answer.ts';
import { readConversation } from '../conversation.ts';
import { compareUrl, isForbiddenToActions, writeFixPull } from '../fix/pull.ts';
import { createOnce } from '../patience.ts';
import { link, name } from '../text/finding.ts';
import { pushOffer } from './push.ts';
import {
  type Drafted,
  hasResult,
  type LearnRequest,
  learnedMark,
  readDefaultBranch,
  readOpenLesson,
} from './request.ts';

const MAX_TEXT_CHARACTERS = 1500;
const MAX_EXAMPLES = 5;

const cut = (text: string): string => shorten(text.trim(), MAX_TEXT_CHARACTERS);
const declined = (problem: string): string => `⚠️ Nothing is offered. ${prose(cut(problem))}`;

function evidenceOf({ facts, places }: Offer): string {
  const lines = [
    ...facts.map((fact) => `- ${prose(cut(fact))}`),
    ...places.map((place) => `  - ${name(place)}`),
  ];
  return lines.join('\n');
}

function descriptionOf(offer: Offer, { pull }: LearnRequest): string {
  const blocks = (examples: string[]): string[] =>
    examples.slice(0, MAX_EXAMPLES).map((example) => fenced(cut(example), ''));
  const paragraphs = [
    prose(cut(offer.why)),
    evidenceOf(offer),
    '### Flagged',
    ...blocks(offer.bad),
    '### Left alone',
    ...blocks(offer.good),
    `<sub>Learned in #${pull}. Nothing changes until this is merged.</sub>`,
  ];
  return paragraphs.join('\n\n');
}

/** The branch is named for the comment, so that no comment gets two pull requests. */
async function deliver(github: GitHub, request: LearnRequest, offer: Offer): Promise<string> {
  const { octokit, repo } = github;
  const head = `lookgate/learn-${request.commentId}`;
  const title = titleOf(offer);
  const offered = (pull: number): string => `📚 #${pull}: ${prose(title)}\n\n${evidenceOf(offer)}`;
  const earlier = await octokit.rest.pulls.list({
    ...repo,
    head: `${repo.owner}:${head}`,
    state: 'all',
  });
  if (earlier.data[0]) return `📚 This is offered in #${earlier.data[0].number}.`;

  const base = await readDefaultBranch(github);
  const refusal = await pushOffer(github, offer, { head, base });
  if (refusal) return declined(refusal);
  try {
    const body = descriptionOf(offer, request);
    return offered((await writeFixPull(github, { head, base, title, body })).number);
  } catch (error) {
    if (!isForbiddenToActions(error)) throw error;
    const url = compareUrl(github, base, head);
    return `📚 It is on the branch ${name(head)}, as Actions may not open pull requests here. ${link('Open its pull request', url)}.\n\n${evidenceOf(offer)}`;
  }
}

/** Opens the offer's pull request, and answers the command with it or with why there is none. */
export async function publishLesson(
  github: GitHub,
  request: LearnRequest,
  drafted: Drafted,
): Promise<void> {
  const open = await readOpenLesson(github, request);
  if (!open) return;
  const { pull, commentId } = request;
  const text =
    'offer' in drafted ? await deliver(github, request, drafted.offer) : declined(drafted.problem);
  const body = `${learnedMark.write({ to: commentId })}\n${text}`;
  await createOnce(
    github,
    () => postComment(github, { pull, thread: open.thread }, body),
    async () => hasResult(await readConversation(github, pull), commentId),
  );
}
