import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { bucketUrl } from '../../../src/app/store/bucket.ts';
import { openStore } from '../../../src/app/store/open.ts';
import { StorageError } from '../../../src/app/store/store.ts';
import { type S3Server, startS3 } from '../../support/s3.ts';
import { deadOrigin, startServer } from '../../support/server.ts';
import { folderOf, hostStore, log, reportOf, statusAt, textAt } from './support.ts';

const DAY_MS = 86_400_000;

let s3: S3Server;
beforeAll(async () => {
  s3 = await startS3();
});
afterAll(() => s3?.stop());

describe.each(['disk', 'bucket'])('on %s', (kind) => {
  const host = async () => hostStore(kind === 'bucket' ? { bucket: await s3.createBucket() } : {});

  test('every file comes back as it was, by its own link and from the page', async () => {
    const { store } = await host();
    const files = {
      'report.html': Buffer.from('<p>héllo</p>'),
      'fix.patch': Buffer.alloc(0),
      'images/large.png': randomBytes(9_000_000),
      'posters/été (1) 100% #?+.webp': randomBytes(10),
    };
    const { reportUrl, links } = await store.save('../any key/☃', folderOf(files));
    expect(Object.keys(links).sort()).toEqual(Object.keys(files).sort());
    for (const [path, content] of Object.entries(files)) {
      const relative = new URL(path.split('/').map(encodeURIComponent).join('/'), reportUrl);
      expect(links[path]).toMatch(/^[\w:/.%-]+$/);
      for (const url of [links[path] ?? '', relative])
        expect(content.equals(Buffer.from(await (await fetch(url)).arrayBuffer()))).toBe(true);
    }
    const head = await fetch(links['images/large.png'] ?? '', { method: 'HEAD' });
    expect(head.headers.get('content-length')).toBe('9000000');
    expect(await store.findTrouble()).toBeUndefined();
  });

  test('saving again replaces the whole report, under new links', async () => {
    const { store } = await host();
    const first = await store.save('key', folderOf({ 'report.html': 'old', 'a.png': 'a' }));
    const second = await store.save('key', reportOf('new'));
    expect(second.reportUrl).not.toBe(first.reportUrl);
    expect(await textAt(first.reportUrl)).toBe('new');
    expect(await statusAt(first.links['a.png'])).toBe(404);
  });

  test('two saves at once leave one of them, whole', async () => {
    const { store } = await host();
    const save = (text: string) =>
      store.save('key', folderOf({ 'report.html': text, 'a.png': text }));
    const [{ reportUrl, links }] = await Promise.all([save('one'), save('another')]);
    const page = await textAt(reportUrl);
    expect(['one', 'another']).toContain(page);
    expect(await textAt(links['a.png'])).toBe(page);
  });

  test('pruning deletes only what is past retention', async () => {
    const { store, settings } = await host();
    await store.prune();
    const old = await store.save('old', reportOf('old'));
    // A bucket tells the time in whole seconds.
    await sleep(1100);
    const between = Date.now();
    await sleep(1100);
    const recent = await store.save('recent', reportOf('recent'));
    await store.prune();
    expect(await textAt(old.reportUrl)).toBe('old');

    const retentionDays = (Date.now() - between) / DAY_MS;
    await (await openStore({ ...settings, retentionDays }, log)).prune();
    expect(await textAt(old.reportUrl)).toContain('This file is not stored');
    expect(await textAt(recent.reportUrl)).toBe('recent');
  });
});

describe('a bucket', () => {
  test('is private, and lets a server show what a worker elsewhere saved', async () => {
    const bucket = await s3.createBucket();
    const { settings } = await hostStore({ bucket });
    const worker = await openStore({ ...settings, dataDir: folderOf() }, log);
    const { reportUrl } = await worker.save('key', reportOf('shared'));
    expect(await textAt(reportUrl)).toBe('shared');

    const object = `${bucket.name}/lookgate/reports/${reportUrl.split('/')[4]}`;
    expect((await s3.request(object)).status).toBe(200);
    expect(await statusAt(`${bucket.endpoint}/${object}`)).toBe(403);
  });

  test("is pruned past its listing's first page, and keeps what is not ours", async () => {
    const bucket = await s3.createBucket();
    const put = (key: string) => s3.request(`${bucket.name}/${key}`, { method: 'PUT', body: 'x' });
    await put('theirs');
    for (let batch = 0; batch < 21; batch++)
      await Promise.all(
        Array.from({ length: 50 }, (_, n) => put(`lookgate/reports/${batch}-${n}`)),
      );
    await (await hostStore({ bucket, retentionDays: -1 })).store.prune();
    const listing = await (await s3.request(`${bucket.name}?list-type=2`)).text();
    expect(listing.match(/(?<=<Key>)[^<]*[^</](?=<)/g)).toEqual(['theirs']);
  });

  test('that refuses or is down says so, and keeps the last report', async () => {
    const bucket = await s3.createBucket();
    const { reportUrl } = await (await hostStore({ bucket })).store.save('key', reportOf('kept'));
    const faults = [
      [{ secretAccessKey: 'wrong' }, 'answered 403 SignatureDoesNotMatch'],
      [{ endpoint: await deadOrigin() }, 'did not answer: connect ECONNREFUSED'],
    ] as const;
    for (const [fault, reason] of faults) {
      const { store, settings } = await hostStore({ bucket: { ...bucket, ...fault } });
      await expect(store.save('key', reportOf('lost'))).rejects.toThrow(StorageError);
      await expect(store.prune()).rejects.toThrow(reason);
      expect(await store.findTrouble()).toContain(`the bucket ${bucket.name}: it ${reason}`);
      expect(await statusAt(settings.publicUrl + new URL(reportUrl).pathname)).toBe(503);
    }
    expect(await textAt(reportUrl)).toBe('kept');
  });

  test('that is busy for a moment is asked again', async () => {
    const statuses = [503, 429, 200];
    const endpoint = await startServer((_, response) => {
      response.writeHead(statuses.shift() ?? 400).end();
    });
    const { store } = await hostStore({ bucket: { ...(await s3.createBucket()), endpoint } });
    await store.save('key', reportOf('saved'));
    expect(statuses).toEqual([]);
  });

  test('that never answers is trouble', async () => {
    const endpoint = await startServer(() => {});
    const { store } = await hostStore({ bucket: { ...(await s3.createBucket()), endpoint } });
    expect(await store.findTrouble()).toContain('does not answer in time');
  });

  test.each([
    ['plain', 'https://plain.s3.eu-west-1.amazonaws.com'],
    ['with.dot', 'https://s3.eu-west-1.amazonaws.com/with.dot'],
  ])('named %s, with no endpoint, is at %s', (name, url) => {
    const bucket = { name, region: 'eu-west-1', accessKeyId: '', secretAccessKey: '' };
    expect(bucketUrl(bucket)).toBe(url);
  });
});
