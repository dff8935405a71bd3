// The DevTools protocol, over the browser's pipe.

import { EventEmitter } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import type { CDPSession } from 'playwright-core';

/** The commands and events of the browser or of one tab. */
export type Session = Pick<CDPSession, 'send' | 'on' | 'off'>;

export interface Message {
  id?: number;
  sessionId?: string;
  method?: string;
  params?: Record<string, unknown>;
  result?: unknown;
  error?: { message: string };
}

export const CLOSED = 'the browser closed';
const END_OF_MESSAGE = '\0';

interface Waiting {
  sessionId?: string;
  hear(answer: Message): void;
}

export class Connection extends EventEmitter<{ event: [Message]; closed: [] }> {
  isOpen = true;
  readonly root: Session;
  private lastId = 0;
  private readonly waiting = new Map<number, Waiting>();
  private readonly sessions = new Map<string | undefined, EventEmitter>();

  constructor(
    private readonly toBrowser: Writable,
    fromBrowser: Readable,
  ) {
    super();
    // Every tab listens.
    this.setMaxListeners(0);
    this.root = this.sessionOf(undefined);

    let unfinished = '';
    fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
      const texts = chunk.split(END_OF_MESSAGE);
      texts[0] = unfinished + texts[0];
      unfinished = texts.pop() as string;
      for (const text of texts) this.receive(JSON.parse(text));
    });
    fromBrowser.once('close', () => this.end());
    // The pipe's end tells of it.
    for (const pipe of [toBrowser, fromBrowser]) pipe.on('error', () => {});
  }

  sessionOf(sessionId: string | undefined): Session {
    const send = (method: string, params?: Message['params']): Promise<unknown> =>
      new Promise((resolve, reject) => {
        this.post({ sessionId, method, params }, ({ result, error }) =>
          error ? reject(new Error(`${error.message} (${method})`)) : resolve(result),
        );
      });
    const events = new EventEmitter();
    this.sessions.set(sessionId, events);
    return Object.assign(events, { send }) as unknown as Session;
  }

  /** Answers and events are heard in the order in which the browser sent them. */
  post(command: Message, hear: Waiting['hear']): void {
    if (!this.isOpen) {
      queueMicrotask(() => hear({ error: { message: CLOSED } }));
      return;
    }
    const id = ++this.lastId;
    this.waiting.set(id, { sessionId: command.sessionId, hear });
    this.toBrowser.write(JSON.stringify({ ...command, id }) + END_OF_MESSAGE);
  }

  private receive(message: Message): void {
    const { id, sessionId, method, params } = message;
    if (id !== undefined) {
      this.waiting.get(id)?.hear(message);
      this.waiting.delete(id);
      return;
    }
    this.sessions.get(sessionId)?.emit(method as string, params);
    this.emit('event', message);
    if (method === 'Target.detachedFromTarget') {
      const gone = params?.sessionId as string;
      this.sessions.delete(gone);
      this.abandon((waiting) => waiting.sessionId === gone);
    }
  }

  private abandon(isLost: (waiting: Waiting) => boolean): void {
    for (const [id, waiting] of this.waiting) {
      if (!isLost(waiting)) continue;
      this.waiting.delete(id);
      waiting.hear({ error: { message: CLOSED } });
    }
  }

  private end(): void {
    this.isOpen = false;
    this.emit('closed');
    this.abandon(() => true);
  }
}
