import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { messageOf } from '../../report/errors.ts';
import type { Settings } from '../settings.ts';
import { fileHeaders, refuse } from './answers.ts';
import { bucketShelf } from './bucket.ts';
import { diskShelf } from './disk.ts';
import { deriveLinkKey, type Grant, REPORT_PAGE, ROUTE, readLink, writeLink } from './links.ts';
import { locate, packFolder } from './pack.ts';
import type { Shelf } from './shelf.ts';
import { StorageError, type Store, type StoredReport } from './store.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
/** Readiness is asked often, by anyone, and a bucket charges for each write. */
const PROBE_LASTS_MS = 10_000;
const PROBE_WAIT_MS = 5000;
const PROBE_BYTES = 4096;
const UNREGISTERED = 'Links cannot be signed until the App is registered.';

class SignedStore implements Store {
  readonly #settings: Settings;
  readonly #shelf: Shelf;
  readonly #log: Logger;
  readonly #key?: Buffer;
  readonly #root: URL;
  #probe?: { at: number; trouble: Promise<string | undefined> };

  constructor(settings: Settings, shelf: Shelf, log: Logger) {
    this.#settings = settings;
    this.#shelf = shelf;
    this.#log = log;
    this.#key = settings.credentials && deriveLinkKey(settings.credentials.privateKey);
    this.#root = new URL(settings.publicUrl.replace(/\/+$/, '') + ROUTE);
  }

  async save(key: string, folder: string): Promise<StoredReport> {
    const linkKey = this.#key;
    if (!linkKey) throw new Error(UNREGISTERED);
    const { linkDays, retentionDays, sandbox } = this.#settings;
    const { paths, content } = await packFolder(folder, sandbox.outputBytes).catch((cause) => {
      throw new Error(`The report cannot be saved: ${messageOf(cause)}.`, { cause });
    });
    if (!paths.includes(REPORT_PAGE))
      throw new Error(`The report cannot be saved: it has no ${REPORT_PAGE}.`);

    const id = createHash('sha256').update(key).digest('hex').slice(0, 32);
    await this.#put(id, content);
    const expiresAt = Date.now() + Math.round(Math.min(linkDays, retentionDays) * DAY_MS);
    const linkTo = (path: string): string =>
      this.#root.href + writeLink(linkKey, { id, expiresAt, path });
    const links = Object.fromEntries(paths.map((path) => [path, linkTo(path)]));
    return { reportUrl: linkTo(REPORT_PAGE), links };
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const [address = ''] = (request.url ?? '').split('?');
    // A proxy in front may or may not strip the public address's own path.
    const route = [this.#root.pathname, ROUTE].find((start) => address.startsWith(start));
    if (!route) return false;

    const grant = this.#key && readLink(this.#key, address.slice(route.length));
    if (request.method !== 'GET' && request.method !== 'HEAD') refuse(response, 'method');
    else if (!grant) refuse(response, 'invalid');
    else if (grant.expiresAt <= Date.now()) refuse(response, 'expired');
    else await this.#send(grant, response).catch((error) => this.#fail(grant, response, error));
    return true;
  }

  async prune(): Promise<void> {
    const oldest = Date.now() - this.#settings.retentionDays * DAY_MS;
    const deleted = await this.#shelf.deleteBefore(oldest).catch((cause) => {
      throw this.#errorOf('Old reports cannot be deleted from', cause);
    });
    if (deleted > 0) this.#log.info({ deleted }, 'Deleted old reports');
  }

  async findTrouble(): Promise<string | undefined> {
    if (!this.#key) return UNREGISTERED;
    if (!this.#probe || Date.now() - this.#probe.at > PROBE_LASTS_MS) {
      const written = this.#put('probe', Buffer.alloc(PROBE_BYTES));
      this.#probe = { at: Date.now(), trouble: written.then(() => undefined, messageOf) };
    }
    const silence = `Reports cannot be saved in ${this.#shelf.place}: it does not answer in time.`;
    return Promise.race([this.#probe.trouble, sleep(PROBE_WAIT_MS, silence, { ref: false })]);
  }

  async #put(name: string, content: Buffer): Promise<void> {
    await this.#shelf.put(name, content).catch((cause) => {
      throw this.#errorOf('Reports cannot be saved in', cause);
    });
  }

  #errorOf(what: string, cause: NodeJS.ErrnoException): StorageError {
    const isFull = cause.code === 'ENOSPC' || cause.code === 'EDQUOT';
    const usualAdvice = this.#settings.bucket
      ? "Check the bucket's name, address, region and credentials."
      : 'Check that the folder can be written.';
    const why = isFull ? 'the disk is full' : messageOf(cause);
    const advice = isFull ? 'Free some space, or keep reports for fewer days.' : usualAdvice;
    return new StorageError(`${what} ${this.#shelf.place}: ${why}. ${advice}`, { cause });
  }

  async #send(grant: Grant, response: ServerResponse): Promise<void> {
    const pack = await this.#shelf.open(grant.id);
    if (!pack) return refuse(response, 'gone');
    try {
      const file = await locate(pack, grant.path);
      if (!file) return refuse(response, 'gone');
      const hasBody = file.size > 0 && response.req.method === 'GET';
      const body = hasBody ? await pack.read(file.start, file.size) : [];
      response.writeHead(200, fileHeaders({ ...grant, size: file.size }, this.#root.origin));
      await pipeline(body, response);
    } finally {
      await pack.close();
    }
  }

  #fail({ id }: Grant, response: ServerResponse, error: NodeJS.ErrnoException): void {
    const hasReaderLeft = error.code === 'ERR_STREAM_PREMATURE_CLOSE';
    // The link itself is a secret, and stays out of the log.
    if (!hasReaderLeft) this.#log.error({ err: error, report: id }, 'A report cannot be read');
    if (response.headersSent) response.destroy();
    else refuse(response, 'unavailable');
  }
}

/** Touches no storage, so a server starts, and takes deliveries, while its bucket is down. */
export async function openStore(settings: Settings, log: Logger): Promise<Store> {
  const { bucket, dataDir, redisUrl } = settings;
  if (redisUrl && !bucket)
    log.warn('Reports are kept on disk. Workers that do not share the data folder need a bucket.');
  const shelf = bucket ? bucketShelf(bucket) : diskShelf(join(dataDir, 'reports'));
  return new SignedStore(settings, shelf, log);
}
