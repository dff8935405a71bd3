import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import { DomUtils, parseDocument } from 'htmlparser2';
import { messageOf } from '../../report/errors.ts';
import type { BucketSettings } from '../settings.ts';
import type { Shelf } from './shelf.ts';

/** The bucket may hold other things, which are never listed or deleted. */
const PREFIX = 'lookgate/reports/';
const TRIES = 3;
const PAUSE_MS = 200;
const TIMEOUT_MS = 10_000;
/** The slowest transfer that is waited for: 500 kB a second. */
const BYTES_PER_MS = 500;
const DELETED_AT_ONCE = 20;

type Xml = Parameters<typeof DomUtils.getElementsByTagName>[1];

interface Call {
  method?: string;
  headers?: Record<string, string>;
  body?: Buffer;
  /** The size of the answer, where it may be large. */
  bytes?: number;
  /** A status outside 2xx that is an answer too. */
  accept?: number;
}

const parseXml = (text: string): Xml => parseDocument(text, { xmlMode: true });

function textOf(tag: string, xml: Xml): string {
  return DomUtils.textContent(DomUtils.getElementsByTagName(tag, xml));
}

/** Other servers than Amazon's seldom have a host name for each bucket, and a dot breaks Amazon's. */
export function bucketUrl({ name, region, endpoint }: BucketSettings): string {
  if (endpoint) return `${endpoint.replace(/\/+$/, '')}/${name}`;
  const host = `s3.${region}.amazonaws.com`;
  return name.includes('.') ? `https://${host}/${name}` : `https://${name}.${host}`;
}

async function refusalOf(response: Response): Promise<Error> {
  const code = textOf('Code', parseXml(await response.text()));
  return new Error(`it answered ${response.status} ${code || response.statusText}`);
}

function silenceOf(error: unknown): Error {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  return new Error(`it did not answer: ${messageOf(cause)}`, { cause });
}

async function send(client: AwsClient, url: string, call: Call = {}): Promise<Response> {
  const { method = 'GET', body, bytes = body?.length ?? 0, accept } = call;
  // With the hash, the server refuses a body that was damaged on the way.
  const hash = createHash('sha256').update(body ?? '');
  const unsigned = { ...call.headers, 'x-amz-content-sha256': hash.digest('hex') };
  for (let tries = 1; ; tries++) {
    const { headers } = await client.sign(url, { method, headers: unsigned });
    // Compression would weaken the ETag. Not signed, since a proxy may rewrite it.
    headers.set('accept-encoding', 'identity');
    const signal = AbortSignal.timeout(TIMEOUT_MS + Math.ceil(bytes / BYTES_PER_MS));
    const init = { method, headers, body, signal, redirect: 'manual' } as RequestInit;
    const answer = await fetch(url, init).catch(silenceOf);
    const isSilent = answer instanceof Error;
    if (!isSilent && (answer.ok || answer.status === accept)) return answer;

    const error = isSilent ? answer : await refusalOf(answer);
    const mayPass = isSilent || answer.status >= 500 || answer.status === 429;
    if (!mayPass || tries === TRIES) throw error;
    await sleep(PAUSE_MS * tries);
  }
}

export function bucketShelf(bucket: BucketSettings): Shelf {
  const { accessKeyId, secretAccessKey, region } = bucket;
  const client = new AwsClient({ accessKeyId, secretAccessKey, region, service: 's3' });
  const root = bucketUrl(bucket);
  const urlOf = (key: string): string =>
    `${root}/${key.split('/').map(encodeURIComponent).join('/')}`;

  async function* listPages(): AsyncGenerator<Xml[]> {
    const query = new URLSearchParams({ 'list-type': '2', prefix: PREFIX });
    for (;;) {
      const response = await send(client, `${root}?${query}`);
      const page = parseXml(await response.text());
      yield DomUtils.getElementsByTagName('Contents', page);
      const next = textOf('NextContinuationToken', page);
      if (!next) return;
      query.set('continuation-token', next);
    }
  }

  return {
    place: `the bucket ${bucket.name}`,

    async put(name, body) {
      const response = await send(client, urlOf(PREFIX + name), { method: 'PUT', body });
      await response.arrayBuffer();
    },

    async open(name) {
      const url = urlOf(PREFIX + name);
      const head = await send(client, url, { method: 'HEAD', accept: 404 });
      if (!head.ok) return undefined;
      const version = head.headers.get('etag') ?? '*';
      return {
        async read(start, bytes) {
          const headers = { range: `bytes=${start}-${start + bytes - 1}`, 'if-match': version };
          const { status, body } = await send(client, url, { headers, bytes });
          if (status === 206 && body) return Readable.fromWeb(body);
          await body?.cancel();
          throw new Error('it does not answer requests for a range');
        },
        close: async () => {},
      };
    },

    async deleteBefore(time) {
      let deleted = 0;
      for await (const objects of listPages()) {
        const old = objects.filter((object) => Date.parse(textOf('LastModified', object)) < time);
        const urls = old.map((object) => urlOf(textOf('Key', object)));
        deleted += urls.length;
        while (urls.length > 0) {
          const batch = urls.splice(0, DELETED_AT_ONCE);
          await Promise.all(
            batch.map((url) => send(client, url, { method: 'DELETE', accept: 404 })),
          );
        }
      }
      return deleted;
    },
  };
}
