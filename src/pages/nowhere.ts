import type { TabPool } from '../browser/pool.ts';
import { type Arrival, readArrival } from './arrival.ts';
import type { Settings } from './settings.ts';
import { firstWidth } from './sweep.ts';

/** One side's home page, and an address that no app has. */
export interface Landmarks {
  home: string;
  nowhere: string;
}

/** Learns how an app says "not found". Undefined where that cannot be told from its home page. */
export function findNowhere(
  side: 'head' | 'base',
  { home, nowhere }: Landmarks,
  pool: TabPool,
  settings: Settings,
): Promise<Arrival | undefined> {
  const size = settings.sizeAt(firstWidth(settings));
  const finding = pool.use(side, {}, async (tab) => {
    const arriveAt = async (url: string): Promise<Arrival> =>
      readArrival(tab, await tab.load(url, '', size));
    const lost = await arriveAt(nowhere);
    if (lost.status >= 400 || lost.wall === 'login') return undefined;
    return lost.text === (await arriveAt(home)).text ? undefined : lost;
  });
  // The pages' own visits will say what is wrong.
  return finding.catch(() => undefined);
}
