import type { Lesson } from '../../learn/lesson.ts';
import type { GitHub } from '../client.ts';
import type { Comment, Conversation } from '../conversation.ts';
import type { Decision } from '../decisions.ts';
import type { RunRecord } from '../run-record.ts';
import type { Role } from './role.ts';

export interface Run {
  id: number;
  createdAt: number;
  isDone: boolean;
  url: string;
}

/** What runs the gate: a workflow, or the App. */
export interface Runner {
  /** The newest run for the pull request's head. */
  find(order: Order): Promise<Run | undefined>;
  /** Undefined where no run can be started. */
  start(order: Order, last: Run | undefined): Promise<{ url: string } | undefined>;
}

/** One command, from somebody who may give it, with all that is known at the time. */
export interface Order {
  github: GitHub;
  runner: Runner;
  conversation: Conversation;
  comment: Comment;
  role: Role;
  words: string[];
  /** The finding in whose thread it stands. */
  findingId?: string;
  inThread: boolean;
  /** Of the pull request's head. Absent until that has been checked. */
  record?: RunRecord;
}

export interface Result {
  /** Markdown. */
  text: string;
  isRefused?: boolean;
  decision?: Decision;
  /** The ids of the findings to fix. */
  fix?: string[];
  lesson?: Lesson;
}

export const refuse = (text: string): Result => ({ text, isRefused: true });

/** GitHub cuts a comment's time down to the second. */
export function isKnownBy(time: number, { writtenAt }: Comment): boolean {
  return Math.floor(time / 1000) * 1000 <= writtenAt;
}
