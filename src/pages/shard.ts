// One shard's share of an app's pages, and what it must know of the others.

import { isAccountedFor } from '../report/reach.ts';
import type { Shard } from '../report/schema.ts';
import { findDoubtful, nearestTo, PEERS_AT_ONCE } from './inherit.ts';
import type { PageJob } from './job.ts';
import type { VisitContext } from './look.ts';
import { type Visit, visit } from './visit.ts';

/** For a defect that would block, all pages are asked. */
const MAX_PEERS_FOR_WARNINGS = 12;

/** Deals pages in turn, so every shard must ask about the same pages in the same order. */
export function createDealer(shard: Shard | undefined): (job: PageJob) => boolean {
  // Untouched pages cost nothing, so they must not take the turns of those that do.
  const dealt = { touched: 0, untouched: 0 };
  return ({ isUntouched }) =>
    !shard || dealt[isUntouched ? 'untouched' : 'touched']++ % shard.total === shard.index - 1;
}

/** Loads a page for its links and for whether it can be reached, and checks nothing. */
export function scout(job: PageJob, context: VisitContext): Promise<Visit> {
  if (job.isUntouched) return visit(job, context);
  const bare = { selection: undefined, skipsLeads: true, cache: undefined };
  return visit(job, { ...context, ...bare, onlyArrives: true });
}

/** A shard whose own pages cannot be reached must learn whether that holds for the whole app. */
export async function scoutUntilReached(visits: Visit[], context: VisitContext): Promise<void> {
  for (const [order, { job, isForeign, arrival }] of visits.entries()) {
    if (visits.some(({ coverage }) => isAccountedFor(coverage))) return;
    if (isForeign && !arrival) visits[order] = { ...(await scout(job, context)), isForeign };
  }
}

/** A new page may have its defects from a page of another shard, so the nearest are checked here too. */
export async function consultOtherShards(visits: Visit[], context: VisitContext): Promise<void> {
  const { wouldBlock } = context.settings;
  const unasked = new Set(
    visits.filter(({ isForeign, job }) => isForeign && job.base && !job.isUntouched),
  );
  const withoutPictures = { ...context, skipsLeads: true, wantsPicture: () => false };
  for (let asked = 0; unasked.size > 0; asked += PEERS_AT_ONCE) {
    const doubtful = findDoubtful(
      visits,
      (severity) => asked < MAX_PEERS_FOR_WARNINGS || wouldBlock(severity),
    );
    if (!doubtful) return;
    const peers = nearestTo(doubtful.route, [...unasked]).slice(0, PEERS_AT_ONCE);
    await Promise.all(
      peers.map(async (peer) => {
        unasked.delete(peer);
        const checked = await visit(peer.job, withoutPictures);
        // Its new defects are for its own shard to tell.
        const defects = checked.defects.filter(({ status }) => status === 'existing');
        visits[visits.indexOf(peer)] = { ...checked, defects, isForeign: true };
      }),
    );
  }
}
