// Sends the burst from a thread of its own, since the fake GitHub blocks the main one on git.
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';

const { url, requests, connections } = workerData;
// GitHub opens a connection for each delivery.
const agent = new Agent({ keepAlive: false });
const waiting = requests.entries();

/** Resolves to the status, or to 0 if nothing answered in GitHub's ten seconds. */
function send(address, { body, ...options } = {}) {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(10_000);
    request(address, { ...options, agent, signal }, (response) => {
      response.resume().on('close', () => resolve(response.statusCode));
    })
      .on('error', () => resolve(0))
      .end(body);
  });
}

async function sendInTurn() {
  for (const [index, delivery] of waiting) {
    const start = performance.now();
    const code = await send(url, delivery);
    parentPort.postMessage({ index, code, ms: performance.now() - start });
    // Or the rest of the burst would be refused in an instant, and not be measured.
    if (code === 0) while ((await send(new URL('/ping', url))) !== 200) await sleep(20);
  }
}

await Promise.all(Array.from({ length: connections }, sendInTurn));
