// Imports nothing native: the vendored Action runs this step without installing a package.

import { info, setOutput, warning } from '@actions/core';
import { z } from 'zod';
import { count } from '../../output/plain.ts';
import { UsageError } from '../../report/errors.ts';
import { connectFromEnvironment } from '../client.ts';
import { type CommandOptions, handleCommands } from '../commands/handle.ts';
import { joinRequests } from './fix/request.ts';
import { eventName, modeInput, readEvent } from './runner.ts';

/** The `run-name` in lookgate-commands.yml. A forged one only has waiting commands answered. */
const RELAY_TITLE = /^Lookgate relay for pull request (\d+)$/;

const comment = z.object({ id: z.int() });
const issueCommentEvent = z.object({
  comment,
  issue: z.object({ number: z.int(), pull_request: z.object({}).nullish() }),
});
const reviewCommentEvent = z.object({ comment, pull_request: z.object({ number: z.int() }) });
const relayEvent = z.object({ workflow_run: z.object({ display_title: z.string() }) });

function findPlace(): CommandOptions | undefined {
  const name = eventName();
  if (name === 'issue_comment') {
    const { issue, comment } = readEvent(issueCommentEvent);
    return issue.pull_request ? { pull: issue.number, commentId: comment.id } : undefined;
  }
  if (name === 'pull_request_review_comment') {
    const event = readEvent(reviewCommentEvent);
    return { pull: event.pull_request.number, commentId: event.comment.id };
  }
  if (name === 'workflow_run') {
    const [, number] = RELAY_TITLE.exec(readEvent(relayEvent).workflow_run.display_title) ?? [];
    return number ? { pull: Number(number) } : undefined;
  }
  throw new UsageError(
    'bad-event',
    `This job runs on issue_comment, pull_request_review_comment and workflow_run, not on ${name}. \`lookgate init\` writes the workflows.`,
  );
}

export async function answerCommands(): Promise<void> {
  const place = findPlace();
  if (!place) {
    info('This event is not about a pull request, so there is nothing to answer.');
    return;
  }
  const options = { ...place, mode: modeInput() };
  const { handled, problems, fixes, lessons } = await handleCommands(
    connectFromEnvironment(),
    options,
  );
  for (const problem of problems) warning(problem);
  const request = joinRequests(fixes);
  if (request) setOutput('request', request);
  // Each is the `request` input of a workflow, and so a text.
  const requests = lessons.map((lesson) => JSON.stringify(lesson));
  if (requests.length > 0) setOutput('lessons', requests);
  info(`Handled ${count(handled, 'comment')}.`);
}
