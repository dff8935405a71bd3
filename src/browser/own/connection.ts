// A bare line to the user's own browser. Playwright's would attach to every tab, and override
// their focus, colour scheme and downloads.

import { messageOf, UsageError } from '../../report/errors.ts';

const TIMEOUT_MS = 10_000;
const REMEDY =
  'Start Chrome with --remote-debugging-port=9222 --user-data-dir=FOLDER (it refuses the port on its default profile), log in there, and give --cdp http://127.0.0.1:9222.';

export interface Connection {
  send<T>(method: string, params?: object, sessionId?: string): Promise<T>;
  on<T>(method: string, listener: (params: T) => void): void;
}

interface Message {
  id?: number;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: { message: string };
}

async function findSocket(address: string): Promise<string> {
  if (/^wss?:\/\//.test(address)) return address;
  if (!/^https?:\/\//.test(address)) throw new Error('it is not an http:// or ws:// address');
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(new URL('/json/version', address), { signal, redirect: 'error' });
  const about = (await response.json().catch(() => ({}))) as { webSocketDebuggerUrl?: string };
  if (!about.webSocketDebuggerUrl) throw new Error('what answers there is no debugging port');
  // Behind a forwarded port, the browser does not know its own address.
  const { pathname } = new URL(about.webSocketDebuggerUrl);
  return new URL(pathname, address.replace(/^http/, 'ws')).href;
}

async function talk<T>(url: string, work: (connection: Connection) => Promise<T>): Promise<T> {
  // Bundled, a CommonJS library has only its default export.
  const { default: undici } = await import('undici');
  const socket = new undici.WebSocket(url);
  const listeners = new Map<string | number | undefined, (message: Message) => void>();
  let lastId = 0;
  socket.addEventListener('message', ({ data }) => {
    const message: Message = JSON.parse(data);
    listeners.get(message.id ?? message.method)?.(message);
  });
  const connection: Connection = {
    send: (method, params, sessionId) =>
      new Promise((resolve, reject) => {
        listeners.set(++lastId, ({ result, error }) =>
          error ? reject(new Error(`${method}: ${error.message}`)) : resolve(result as never),
        );
        socket.send(JSON.stringify({ id: lastId, method, params, sessionId }));
      }),
    on: (method, listener) => listeners.set(method, ({ params }) => listener(params as never)),
  };
  try {
    return await new Promise<T>((resolve, reject) => {
      setTimeout(reject, TIMEOUT_MS, new Error('it did not answer in time')).unref();
      socket.addEventListener('error', () => reject(new Error('the connection failed')));
      socket.addEventListener('close', () => reject(new Error('the connection ended')));
      socket.addEventListener('open', () => work(connection).then(resolve, reject));
    });
  } finally {
    socket.close();
  }
}

export async function withConnection<T>(
  address: string,
  work: (connection: Connection) => Promise<T>,
): Promise<T> {
  try {
    return await talk(await findSocket(address), work);
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    const message = `Cannot read the login of a browser at ${address} (${cause}). ${REMEDY}`;
    throw new UsageError('bad-cdp', message);
  }
}
