// The pull requests of the burst, and what each must end with.
import { randomUUID } from 'node:crypto';
import { support } from './stage.js';

const { PLAIN_SITE, REVIEW_ONLY, script, style } = support;
const PUSHES = 7;
const DELIVERIES_A_PULL = 10;

class Pull {
  pushes = 0;
  deliveries = [];

  constructor(repository, index, hasPage) {
    Object.assign(this, { repository, hasPage, branch: `change-${index}`, isBad: index % 2 === 0 });
  }

  get name() {
    return `${this.repository.name}#${this.number}`;
  }

  get check() {
    return this.repository.checks(this.head).at(-1);
  }

  /** Each push turns the right conclusion over, so that a stale result is a wrong one. */
  push() {
    const { repository, branch } = this;
    this.isBad = !this.isBad;
    this.head = repository.push(branch, (this.hasPage ? style : script)(this.isBad, ++this.pushes));
    const action = this.number ? 'synchronize' : 'opened';
    this.number ??= repository.openPull({ branch });
    const payload = repository.pullEvent(this.number, action);
    this.deliveries.push({ guid: randomUUID(), event: 'pull_request', payload });
    return this.deliveries.at(-1);
  }

  findFaults() {
    const { repository, number, head, isBad } = this;
    const checks = repository.checks(head);
    const [conclusion, rule] = [
      isBad ? 'failure' : 'success',
      this.hasPage ? 'overflow' : 'no-debugger',
    ];
    const told = checks.map(
      (check) => `${check.conclusion ?? check.status} (${check.output.title})`,
    );
    const isRight = checks.length === 1 && checks[0].conclusion === conclusion;
    const summaries = repository
      .comments(number)
      .filter(({ body }) => /lookgate:summary/.test(body));
    const threads = repository.threads(number);
    const open = threads.filter(({ isResolved }) => !isResolved);
    // A finding that is mended and comes back may have a new thread, but never two open ones.
    const texts = open.map(({ comments }) => comments[0].body.replace(/<!--.*?-->/gs, ''));
    const posted = repository
      .reviews(number)
      .flatMap(({ commit, comments }) => comments.map(({ body }) => commit + body));
    return [
      !isRight && `wanted one ${conclusion}, got: ${told.join(', ') || 'no check'}`,
      isRight && isBad && !checks[0].output.summary.includes(rule) && `blocked, but not by ${rule}`,
      // A pull request that has always passed gets no comment.
      (summaries.length > 1 || (isBad && summaries.length === 0)) &&
        `${summaries.length} summaries`,
      isBad && open.length === 0 && 'no open inline comment',
      !isBad && !this.hasPage && open.length > 0 && 'an open inline comment on mended code',
      [texts, posted].some((all) => new Set(all).size < all.length) && 'a repeated inline comment',
    ].filter(Boolean);
  }
}

/** Pull requests with a page have a repository of their own, in the first installation. */
export function preparePulls(hub, { deliveries, installations, pages }) {
  const total = Math.ceil(deliveries / DELIVERIES_A_PULL);
  const add = (name, files) => hub.addRepository(name, { files, private: true });
  const repositories = Array.from({ length: Math.min(installations, total) }, (_, index) =>
    add(`team-${index}/code`, REVIEW_ONLY),
  );
  const site = add('team-0/site', PLAIN_SITE);
  const pulls = Array.from({ length: total }, (_, index) => {
    const hasPage = index < (pages ?? Math.floor(total / 25));
    const pull = new Pull(
      hasPage ? site : repositories[index % repositories.length],
      index,
      hasPage,
    );
    while (pull.pushes < PUSHES) pull.push();
    return pull;
  });
  return { pulls, repositories: [...repositories, site] };
}

/** Each pull request's deliveries, three of them twice, in a seeded order that is not theirs. */
export function mixDeliveries(pulls, count) {
  let seed = 1;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed;
  };
  const firsts = pulls.flatMap(({ deliveries }) => deliveries);
  const repeats = pulls.flatMap(({ deliveries }) => [0, 3, PUSHES - 1].map((at) => deliveries[at]));
  return [...firsts, ...repeats]
    .slice(0, count)
    .map((delivery) => ({ delivery, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ delivery }) => delivery);
}
