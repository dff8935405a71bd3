import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { Measurer } from './measurer.ts';
import type { MeasureRequest } from './request.ts';

const LOOPBACK = '127.0.0.1';
const MAX_BODY_MEGABYTES = 4;

export interface MeasureServer {
  origin: string;
  close(): Promise<void>;
}

class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** A web page can post to loopback, and by rebinding its own name can read the answer too. */
function admit({ headers, method, url, socket }: IncomingMessage): void {
  const hosts = [LOOPBACK, 'localhost'].map((name) => `${name}:${socket.localPort}`);
  if (!hosts.includes(headers.host?.toLowerCase() ?? '')) {
    throw new Refusal(403, `The Host must be ${hosts.join(' or ')}.`);
  }
  if (headers.origin !== undefined && !hosts.some((host) => headers.origin === `http://${host}`)) {
    throw new Refusal(403, 'Web pages may not call this server. Send no Origin.');
  }
  if (url !== '/measure') throw new Refusal(404, 'POST JSON to /measure.');
  if (method !== 'POST') throw new Refusal(405, 'POST JSON to /measure.');
}

async function readJson(request: IncomingMessage): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytesLeft = MAX_BODY_MEGABYTES * 2 ** 20;
  // The excess is read and dropped: a client that is cut off while it sends sees no answer.
  for await (const chunk of request as AsyncIterable<Buffer>) {
    bytesLeft -= chunk.length;
    if (bytesLeft >= 0) chunks.push(chunk);
  }
  if (bytesLeft < 0) throw new Refusal(413, `The body is over ${MAX_BODY_MEGABYTES} MB.`);
  try {
    return JSON.parse(Buffer.concat(chunks).toString());
  } catch (error) {
    throw new Refusal(400, `The body is not JSON: ${messageOf(error)}.`);
  }
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  return error instanceof UsageError ? 400 : 500;
}

/** Answers `POST /measure` on loopback. Port 0 takes a free one. */
export async function serveMeasurer(measurer: Measurer, port: number): Promise<MeasureServer> {
  async function answer(request: IncomingMessage): Promise<{ status: number; body: unknown }> {
    try {
      admit(request);
      const data = await readJson(request);
      return { status: 200, body: await measurer.measure(data as MeasureRequest) };
    } catch (error) {
      return { status: statusOf(error), body: { error: messageOf(error) } };
    }
  }

  const server = createServer(async (request, response) => {
    const { status, body } = await answer(request);
    response.writeHead(status, { 'content-type': 'application/json', allow: 'POST' });
    response.end(`${JSON.stringify(body)}\n`);
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    const reason = `Cannot listen on port ${port} (${messageOf(error)}).`;
    throw new UsageError('port-taken', `${reason} Choose another with --port.`);
  });
  return {
    origin: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
