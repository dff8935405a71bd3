// What the base of one page answered in earlier runs.

import type { Layout } from '../browser/facts.ts';
import type { PageLog, RequestFact } from '../browser/log.ts';
import { hasFailed } from '../browser/log.ts';
import { type Follower, type Moment, nameOf, widthAt } from './follower.ts';
import type { Question } from './questions.ts';

export interface Answer {
  json: string;
  /** How other hosts had answered the page by then, by address. */
  outside: [string, string][];
}

/** How an address of another host has answered in this run. Empty if nobody has asked it. */
type OutsideDigest = (url: string) => string;

/** The live base does not show what the cache says. */
export class StaleMemory extends Error {}

const keyOf = (moment: Moment, { name }: Question<unknown>): string => `${nameOf(moment)} ${name}`;

const toJson = <T>(question: Question<T>, answer: T): string =>
  JSON.stringify(question.pack ? question.pack(answer) : (answer ?? null));

const isTrouble = (request: RequestFact): boolean =>
  hasFailed(request) && request.failure !== 'analytics';

/** A chart senses its size by hidden boxes, whose scroll depends on the widths that it has had. */
const visibleIn = ({ boxes, newStyles }: Layout): Layout['boxes'] =>
  boxes.filter(({ style }) => newStyles[style]?.visibility === 'visible');

/** Requests race, and the browser's own cache spares some. */
function withoutRaces(json: string): string {
  const failuresIn = (requests: RequestFact[]): string[] =>
    [...new Set(requests.filter(isTrouble).map(({ url }) => url))].sort();
  return JSON.stringify(JSON.parse(json), (key, value) => {
    if (key === 'requests' && Array.isArray(value)) return failuresIn(value);
    return key === 'layout' && value?.boxes ? { ...value, boxes: visibleIn(value) } : value;
  });
}

/** A file that is missing is missing every time. A connection that broke may not break again. */
const isMishap = ({ outside, failure = '', status = 0 }: RequestFact): boolean =>
  !outside && (status >= 500 || failure.startsWith('net::'));

/** The answers of one base page, by the moment and the question. */
export class Memory {
  /** The live base has been needed, and from then on gives every answer. */
  isLive = false;
  /** The live base differed from an earlier answer, by the page's own noise or because that is stale. */
  isInDoubt = false;
  /** Something failed that may work the next time. */
  hadMishap = false;
  private readonly recalled: { moment: Moment; question: Question<unknown>; json: string }[] = [];

  constructor(
    readonly answers: Map<string, Answer>,
    private readonly digestOf: OutsideDigest,
  ) {}

  /** The widths at which an answer came from here. */
  get widths(): number[] {
    return this.recalled.map(({ moment }) => widthAt(moment));
  }

  mayRecall(moment: Moment, question: Question<unknown>): boolean {
    return !this.isLive && this.answers.has(keyOf(moment, question));
  }

  /** Call once the head is at this moment, and so has asked the other hosts. */
  recall<T>(moment: Moment, question: Question<T>): { answer: T } | undefined {
    const known = this.isLive ? undefined : this.answers.get(keyOf(moment, question));
    if (!known?.outside.every(([url, digest]) => this.digestOf(url) === digest)) return undefined;
    this.recalled.push({ moment, question, json: known.json });
    const packed = JSON.parse(known.json) ?? undefined;
    return { answer: question.unpack ? question.unpack(packed as never) : packed };
  }

  note<T>(moment: Moment, question: Question<T>, answer: T, { requests }: PageLog): void {
    this.hadMishap ||= requests.some(isMishap);
    const asked = requests.filter(({ outside, failure }) => outside && failure !== 'analytics');
    this.answers.set(keyOf(moment, question), {
      json: toJson(question, answer),
      outside: asked.map(({ url }) => [url, this.digestOf(url)]),
    });
  }

  /** Asks the live base again all that was recalled at these widths. Tells whether it agrees. */
  async holds(follower: Follower, widths: number[]): Promise<boolean> {
    follower.reset();
    const asked = this.recalled.filter(({ moment }) => widths.includes(widthAt(moment)));
    const loads = new Set(asked.map(({ moment }) => moment.load));
    for (const entry of this.recalled) {
      const { moment, question, json } = entry;
      // A page hears no scrolling once it is measured, so it must be measured as early as it was.
      const isFirstLook = loads.has(moment.load) && moment.steps.length === 0;
      if (!isFirstLook && !asked.includes(entry)) continue;
      await follower.reach(moment);
      const live = toJson(question, await question.ask(follower.actor.tab));
      if (live !== json && withoutRaces(live) !== withoutRaces(json)) return false;
    }
    return true;
  }
}
