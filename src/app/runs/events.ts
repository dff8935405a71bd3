// Which deliveries ask for work. This runs before the acknowledgement, so it only picks fields.

import { z } from 'zod';
import { commitSchema } from '../../change/commit-id.ts';
import { pullOfCheck } from '../../github/check-identity.ts';
import { mergeGroupEvent, targetOfGroup } from '../../github/target.ts';
import type { Job } from '../jobs.ts';
import { jobOf, placeSchema, type Task } from './work.ts';

export interface Delivery {
  id: string;
  event: string;
  payload: unknown;
}

const envelope = z.object({
  action: z.string(),
  installation: z.object({ id: z.int() }),
  repository: z.object({ id: z.int(), full_name: placeSchema.shape.repository }),
});

const numbered = z.object({ number: z.int() });
const pullEvent = z.object({
  pull_request: numbered.extend({
    head: z.object({ sha: commitSchema }).optional(),
    updated_at: z.string().optional(),
  }),
});
const retargetEvent = pullEvent.extend({ changes: z.object({ base: z.object({}) }) });
const command = z.object({
  id: z.int(),
  body: z.string().regex(/\/lookgate/i),
  user: z
    .object({ type: z.string().refine((type) => type !== 'Bot') })
    .partial()
    .nullish(),
});
const commentEvent = z.object({
  comment: command,
  issue: numbered.extend({ pull_request: z.object({}) }),
});
const replyEvent = pullEvent.extend({ comment: command });
const suiteEvent = z.object({ check_suite: z.object({ head_sha: commitSchema }) });
const checkEvent = z.object({
  check_run: z.object({ id: z.int(), head_sha: commitSchema, external_id: z.string() }),
});
const buttonEvent = checkEvent.extend({
  requested_action: z.object({ identifier: z.enum(['fix', 'approve']) }),
  sender: z.object({ login: z.string() }),
});

type Reader = (payload: unknown) => Task | undefined;

function reader<Event>(schema: z.ZodType<Event>, read: (event: Event) => Task | undefined): Reader {
  return (payload) => {
    const { data } = schema.safeParse(payload);
    return data && read(data);
  };
}

const pullReader = (schema: z.ZodType<z.infer<typeof pullEvent>>, again = false): Reader =>
  reader(schema, ({ pull_request }) => ({
    kind: 'pull',
    pull: pull_request.number,
    again,
    told: pull_request.head?.sha,
    toldAt: pull_request.updated_at,
  }));

const READERS: Record<string, Reader> = {
  'pull_request.opened': pullReader(pullEvent),
  'pull_request.synchronize': pullReader(pullEvent),
  'pull_request.closed': pullReader(pullEvent),
  'pull_request.reopened': pullReader(pullEvent, true),
  'pull_request.edited': pullReader(retargetEvent),
  'merge_group.checks_requested': reader(mergeGroupEvent, (event) => {
    const target = targetOfGroup(event);
    return target && { kind: 'group', target };
  }),
  'merge_group.destroyed': reader(mergeGroupEvent, (event) => {
    const target = targetOfGroup(event);
    return target && { kind: 'stop', pull: target.pull, group: target.head };
  }),
  'issue_comment.created': reader(commentEvent, ({ issue, comment }) => ({
    kind: 'comment',
    pull: issue.number,
    commentId: comment.id,
  })),
  'pull_request_review_comment.created': reader(replyEvent, ({ pull_request, comment }) => ({
    kind: 'comment',
    pull: pull_request.number,
    commentId: comment.id,
  })),
  'check_suite.rerequested': reader(suiteEvent, ({ check_suite }) => ({
    kind: 'suite',
    head: check_suite.head_sha,
  })),
  'check_run.rerequested': reader(checkEvent, ({ check_run }) => {
    const pull = pullOfCheck(check_run.external_id);
    return pull ? { kind: 'rerun', pull, head: check_run.head_sha } : undefined;
  }),
  'check_run.requested_action': reader(buttonEvent, ({ check_run, requested_action, sender }) => {
    const pull = pullOfCheck(check_run.external_id);
    const press = { head: check_run.head_sha, checkId: check_run.id, by: sender.login };
    return pull
      ? { kind: 'button', pull, command: requested_action.identifier, ...press }
      : undefined;
  }),
};

/** The job has the delivery's id. Undefined for a delivery that asks for nothing. */
export function jobOfDelivery({ id, event, payload }: Delivery): Job | undefined {
  const { data } = envelope.safeParse(payload);
  const task = data && READERS[`${event}.${data.action}`]?.(payload);
  if (!data || !task) return undefined;
  const place = {
    installation: data.installation.id,
    repositoryId: data.repository.id,
    repository: data.repository.full_name,
  };
  return jobOf(id, place, task);
}
