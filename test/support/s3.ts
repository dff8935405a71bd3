import { randomUUID } from 'node:crypto';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AwsClient } from 'aws4fetch';
import { execa } from 'execa';
import { vi } from 'vitest';
import type { BucketSettings } from '../../src/app/settings.ts';
import { freePorts } from './ports.ts';
import { programPath } from './programs.ts';

const SERVICES = ['master', 'volume', 'filer', 's3'];
const CREDENTIALS = { accessKeyId: 'test-id', secretAccessKey: 'test-secret', region: 'us-east-1' };

export interface S3Server {
  /** A new, empty, private bucket. */
  createBucket(): Promise<BucketSettings>;
  /** A signed request, by its path. */
  request(path: string, init?: RequestInit): Promise<Response>;
  stop(): Promise<void>;
}

/** A real SeaweedFS on loopback, which asks for credentials. */
export async function startS3(): Promise<S3Server> {
  const weed = programPath('weed');
  const folder = await mkdtemp(join(tmpdir(), 'test-s3-'));
  const credentials = [
    { accessKey: CREDENTIALS.accessKeyId, secretKey: CREDENTIALS.secretAccessKey },
  ];
  const identities = [{ name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] }];
  await writeFile(join(folder, 's3.json'), JSON.stringify({ identities }));

  const portFlags = SERVICES.flatMap((service) => [`${service}.port.grpc`, `${service}.port`]);
  const ports = await freePorts(portFlags.length);
  const flags = [
    ...portFlags.map((flag, index) => `-${flag}=${ports[index]}`),
    ...['-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false', '-master.peers=none'],
    ...['-dir=.', '-master.volumeSizeLimitMB=1024', '-volume.max=200', '-volume.minFreeSpace=0'],
    ...['-s3', '-s3.config=s3.json', '-s3.port.iceberg=0'],
    ...['filer', 's3'].map((service) => `-${service}.localSocket=${join(folder, service)}.sock`),
  ];
  const server = execa(weed, ['server', ...flags], {
    cwd: folder,
    env: { HOME: folder, TMPDIR: folder },
    extendEnv: false,
    killSignal: 'SIGKILL',
    reject: false,
  });

  const endpoint = `http://127.0.0.1:${ports.at(-1)}`;
  const client = new AwsClient({ ...CREDENTIALS, service: 's3', retries: 0 });
  const request: S3Server['request'] = (path, init) => client.fetch(`${endpoint}/${path}`, init);

  async function createBucket(): Promise<BucketSettings> {
    const name = randomUUID();
    const response = await request(name, { method: 'PUT' });
    if (!response.ok) throw new Error(await response.text());
    return { ...CREDENTIALS, name, endpoint };
  }

  async function stop(): Promise<void> {
    server.kill();
    await server;
    await rm(folder, { recursive: true, force: true });
  }

  async function storeSomething(): Promise<void> {
    const { name } = await createBucket();
    const response = await request(`${name}/ready`, { method: 'PUT', body: 'ready' });
    if (!response.ok) throw new Error(await response.text());
  }

  try {
    await vi.waitFor(storeSomething, { timeout: 90_000, interval: 250 });
  } catch (cause) {
    await stop();
    throw new Error(`SeaweedFS did not start:\n${(await server).stderr}`, { cause });
  }
  return { createBucket, request, stop };
}
