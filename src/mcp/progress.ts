import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { ServerNotification, ServerRequest } from '@modelcontextprotocol/sdk/types.js';
import type { OnProgress } from '../report/schema.ts';

type Request = RequestHandlerExtra<ServerRequest, ServerNotification>;

/** A build can be silent for minutes, and clients give up on a silent call. */
const HEARTBEAT_MS = 10_000;

/** Tells the progress of `work` to a client that asked for it. */
export async function withProgress<Result>(
  request: Request,
  work: (onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const progressToken = request._meta?.progressToken;
  let message = 'working';
  // Steps run side by side, each with its own count, but the protocol's number must rise.
  let progress = 0;

  function notify(): void {
    if (progressToken === undefined) return;
    progress += 1;
    const params = { progressToken, progress, message };
    request.sendNotification({ method: 'notifications/progress', params }).catch(console.error);
  }

  const heartbeat = setInterval(notify, HEARTBEAT_MS);
  try {
    return await work(({ step, done, total }) => {
      message = `${step} ${done}/${total}`;
      notify();
    });
  } finally {
    clearInterval(heartbeat);
  }
}
