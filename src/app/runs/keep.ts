import { messageOf } from '../../report/errors.ts';
import type { StoredReport } from '../store/store.ts';
import type { Context } from './context.ts';

/** Stores a folder that the host wrote. Undefined where it cannot: a result counts without pictures. */
export async function keepReport(
  context: Context,
  name: string,
  folder: string,
): Promise<StoredReport | undefined> {
  const { store, place, metrics, log } = context;
  try {
    return await store.save(`${place.installation}-${place.repositoryId}-${name}`, folder);
  } catch (error) {
    metrics.countFailure('store');
    log.error(`The report could not be stored: ${messageOf(error)}`);
    return undefined;
  }
}
