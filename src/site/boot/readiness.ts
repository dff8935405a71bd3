import { get as getHttp } from 'node:http';
import { get as getHttps } from 'node:https';
import { connect } from 'node:net';
import { isOwnMachine } from '../../sandbox/network.ts';
import type { Dial } from '../../sandbox/shell.ts';

const CONNECT_LIMIT_MS = 1000;
/** A development server compiles a page when it is first asked for. */
const ANSWER_LIMIT_MS = 20_000;

const withoutBrackets = (host: string): string => host.replace(/^\[|\]$/g, '');

/** `dial` reaches the loopback of a confined side. */
export async function isListening(host: string, port: number, dial?: Dial): Promise<boolean> {
  if (dial) {
    const socket = await dial(withoutBrackets(host), port);
    socket?.destroy();
    return Boolean(socket);
  }
  return new Promise((resolve) => {
    const socket = connect({ host: withoutBrackets(host), port, timeout: CONNECT_LIMIT_MS });
    const end = (result: boolean): void => {
      socket.destroy();
      resolve(result);
    };
    socket.once('connect', () => end(true));
    socket.once('error', () => end(false));
    socket.once('timeout', () => end(false));
  });
}

/** The status that the address answers with, if it does. Redirects are not followed. */
export async function askStatus(
  url: URL,
  limitMs: number,
  dial?: Dial,
): Promise<number | undefined> {
  const isDialled = dial && url.protocol === 'http:' && isOwnMachine(url.hostname);
  const socket = isDialled && (await dial(withoutBrackets(url.hostname), Number(url.port || 80)));
  if (isDialled && !socket) return undefined;
  const way = socket ? { createConnection: () => socket } : { agent: false };
  const get = url.protocol === 'https:' ? getHttps : getHttp;
  const signal = AbortSignal.timeout(Math.max(1, Math.min(limitMs, ANSWER_LIMIT_MS)));
  return new Promise((resolve) => {
    const request = get(url, { ...way, signal }, (response) => {
      resolve(response.statusCode);
      response.destroy();
    });
    request.on('error', () => resolve(undefined));
  });
}
