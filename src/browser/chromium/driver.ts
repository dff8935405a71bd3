// Lets Playwright drive a browser, or one of its contexts, over Lookgate's own connection.

import { createRequire } from 'node:module';
import type { Browser, BrowserType, ConnectOverCDPTransport } from 'playwright-core';
import type { Connection, Message } from './connection.ts';
import type { Chromium } from './process.ts';

const NAMES_CONTEXT = /^(Target\.createTarget|Storage\.(get|set|clear)Cookies)$/;

interface Attachment {
  sessionId: string;
  targetInfo: { browserContextId?: string };
}

export interface DriverOptions {
  /** Playwright takes this context for the browser's default one, and sees no other. */
  browserContextId?: string;
  /** Runs when Playwright closes its browser, which is closed once this has ended. */
  onClose?(): Promise<void>;
}

/** Not an import, for which Node would first search megabytes of code for the names of its exports. */
function loadPlaywright(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}

function createTransport(
  connection: Connection,
  rootId: string,
  { browserContextId, onClose }: DriverOptions,
): ConnectOverCDPTransport {
  const own = new Set([rootId]);
  // Playwright expects the promises that one message settles to run before the next message.
  const deliver = (message: Message): void =>
    void setImmediate(() => transport.onmessage?.(message));

  /** A shared worker that is left before it has answered stays paused for ever. */
  function letGo({ sessionId }: Attachment): void {
    const detach = { sessionId: rootId, method: 'Target.detachFromTarget', params: { sessionId } };
    connection.post({ sessionId, method: 'Runtime.runIfWaitingForDebugger' }, () =>
      connection.post(detach, () => {}),
    );
  }

  function hear({ sessionId = '', method, params }: Message): void {
    if (!own.has(sessionId)) return;
    const isRoot = sessionId === rootId;
    if (method === 'Target.attachedToTarget') {
      const attachment = params as unknown as Attachment;
      const { browserContextId: context = browserContextId } = attachment.targetInfo;
      if (isRoot && browserContextId && context !== browserContextId) {
        letGo(attachment);
        return;
      }
      own.add(attachment.sessionId);
    }
    if (method === 'Target.detachedFromTarget' && !own.delete(params?.sessionId as string)) return;
    deliver({ sessionId: isRoot ? undefined : sessionId, method, params });
  }

  function end(): void {
    connection.off('event', hear).off('closed', end);
    setImmediate(() => transport.onclose?.());
  }

  const transport: ConnectOverCDPTransport = {
    send({ id, sessionId, method = '', params }: Message) {
      const context = NAMES_CONTEXT.test(method) && browserContextId && { browserContextId };
      const command = { sessionId: sessionId ?? rootId, method, params: { ...params, ...context } };
      connection.post(command, ({ result, error }) => deliver({ id, sessionId, result, error }));
    },
    close() {
      const detach = (): Promise<unknown> =>
        connection.root.send('Target.detachFromTarget', { sessionId: rootId });
      connection.off('closed', end);
      (onClose ?? detach)().then(end, end);
    },
  };
  connection.on('event', hear).on('closed', end);
  return transport;
}

export async function connectDriver(
  { connection, folder }: Chromium,
  options: DriverOptions,
): Promise<Browser> {
  const attaching = connection.root.send('Target.attachToBrowserTarget');
  const playwright = loadPlaywright();
  const transport = createTransport(connection, (await attaching).sessionId, options);
  // A folder of Playwright's own would outlast a signal.
  return playwright.connectOverCDP(transport, {
    isLocal: true,
    noDefaults: true,
    artifactsDir: folder,
  });
}
