import type { IncomingMessage, ServerResponse } from 'node:http';

/** The disk or the bucket failed, not the report: the same save may work later. */
export class StorageError extends Error {
  override readonly name = 'StorageError';
}

export interface StoredReport {
  /** A signed link to `report.html`. */
  reportUrl: string;
  /** Signed links, by a file's path in the report's folder. */
  links: Record<string, string>;
}

/** Private storage for report folders. */
export interface Store {
  /** Saving under the same key again replaces what it held. A failure leaves that as it was. */
  save(key: string, folder: string): Promise<StoredReport>;
  /** Answers a request for one of its links. False where the address is not its own. */
  serve(request: IncomingMessage, response: ServerResponse): Promise<boolean>;
  /** Deletes what is past retention. */
  prune(): Promise<void>;
  /** Why nothing can be saved now. */
  findTrouble(): Promise<string | undefined>;
}
