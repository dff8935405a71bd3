import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { POLICY } from '../../../src/app/queue/policy.ts';
import { TryLater } from '../../../src/app/queue/queue.ts';
import { aborted, jobOf, KINDS, ONE_EACH, recorder, setUp, until, untilEmpty } from './support.ts';

const HOUR_MS = 3_600_000;

test('an id is remembered for longer than GitHub redelivers', () => {
  expect(POLICY.rememberMs).toBeGreaterThan(72 * HOUR_MS);
});

describe.each(KINDS)('the %s queue', (kind) => {
  test('runs a job once, however often and whenever it is added', async () => {
    const site = await setUp(kind);
    const queue = await site.open();
    const job = jobOf('a:1 ü\n', { work: { list: [], text: '"\n\u2028😀', id: 2 ** 53 - 1 } });
    expect(await queue.isKnown(job.id)).toBe(false);
    expect(await Promise.all([queue.add(job), queue.add(job)])).toEqual(['stored', 'known']);
    expect((await queue.depth()).heavy).toEqual({ waiting: 1, running: 0 });
    await queue.close();

    const second = await site.open();
    const seen: unknown[] = [];
    second.work(recorder({ run: async (taken) => void seen.push(taken) }), ONE_EACH);
    await untilEmpty(second);
    await second.close();
    expect(seen).toEqual([job]);
    expect(await (await site.open()).add(job)).toBe('known');
  });

  test('keeps counters across a restart, and forgets counters and ids in the end', async () => {
    const site = await setUp(kind, { rememberMs: 50 });
    const queue = await site.open();
    await Promise.all([queue.count('long', 2, HOUR_MS), queue.count('long', 3, HOUR_MS)]);
    await queue.count('short', 1, 50);
    await queue.add(jobOf('a'));
    queue.work(recorder(), ONE_EACH);
    await until(async () => expect(await queue.isKnown('a')).toBe(false));
    await until(async () => expect(await queue.count('short', 0, 50)).toBe(0));
    await queue.close();
    expect(await (await site.open()).count('long', 1, HOUR_MS)).toBe(6);
  });

  test('runs a lane in order and one at a time, across weights and retries', async () => {
    const queue = await (await setUp(kind)).open();
    const steps: string[] = [];
    const handlers = recorder({
      async run({ id }, { attempt }) {
        steps.push(`+${id}`);
        await sleep(10);
        steps.push(`-${id}`);
        if (id === 'b' && attempt === 1) throw new Error('once');
      },
    });
    queue.work(handlers, { quick: 3, heavy: 3 });
    for (const id of 'abcd') {
      await queue.add(jobOf(id, { lane: 'one', weight: id === 'c' ? 'quick' : 'heavy' }));
    }
    await untilEmpty(queue);
    expect(steps.join('')).toBe('+a-a+b-b+b-b+c-c+d-d');
  });

  test('cancels running, waiting and pausing jobs, with no heavy worker free', async () => {
    const queue = await (await setUp(kind)).open();
    const reasons: string[] = [];
    const handlers = recorder({
      async run({ id }, { signal }) {
        if (id === 'pausing') throw new TryLater('GitHub is down', HOUR_MS);
        if (id === 'running') reasons.push(await aborted(signal));
      },
    });
    const push = (id: string, lane: string, supersedes?: string) =>
      queue.add(jobOf(id, { lane, supersedes }));
    await push('pausing', 'p', 'old');
    await push('running', 'r', 'old');
    await push('behind', 'r', 'old');
    await push('plain', 'r');
    await push('waiting', 'w', 'old');
    queue.work(handlers, ONE_EACH);
    await until(() => expect(handlers.calls).toEqual(['run pausing 1', 'run running 1']));
    expect((await queue.depth()).heavy).toEqual({ waiting: 4, running: 1 });

    await push('p2', 'p', 'new');
    await push('w2', 'w', 'new');
    await until(() =>
      expect(handlers.calls.slice(2)).toEqual(['cancel pausing', 'cancel waiting']),
    );
    await push('r2', 'r', 'new');
    await push('r3', 'r', 'new');
    await untilEmpty(queue);
    expect(reasons).toEqual(['superseded']);
    expect(handlers.calls.slice(4).filter((call) => !/[pw]2/.test(call))).toEqual([
      'cancel running',
      'cancel behind',
      'run plain 1',
      'run r2 1',
      'run r3 1',
    ]);
  });

  test('lets installations take turns', async () => {
    const queue = await (await setUp(kind)).open();
    for (let n = 0; n < 30; n++) await queue.add(jobOf(`a${n}`));
    for (let n = 0; n < 3; n++) await queue.add(jobOf(`b${n}`, { installation: 2 }));
    const order: string[] = [];
    queue.work(recorder({ run: async ({ id }) => void order.push(id) }), ONE_EACH);
    await untilEmpty(queue);
    expect(order.slice(0, 8).join(' ')).toBe('a0 b0 a1 b1 a2 b2 a3 a4');
    expect(order).toHaveLength(33);
  });

  test('gives up with the last reason, and frees the lane of an ending that keeps failing', async () => {
    const queue = await (await setUp(kind, { attempts: 2, endingAttempts: 3 })).open();
    const handlers = recorder({
      async run({ id }, { attempt }) {
        if (id === 'bad') throw new Error(`fault ${attempt}`);
      },
      giveUp: () => Promise.reject(new Error('not even that')),
    });
    await queue.add(jobOf('bad', { lane: 'one' }));
    await queue.add(jobOf('good', { lane: 'one' }));
    queue.work(handlers, ONE_EACH);
    await until(() => expect(handlers.calls).toContain('run good 1'));
    await queue.add(jobOf('later', { lane: 'one' }));
    const giveUps = Array(3).fill('giveUp bad fault 2');
    const calls = ['run bad 1', 'run bad 2', ...giveUps, 'run good 1', 'run later 1'];
    await until(() => expect(handlers.calls).toEqual(calls));
    await until(async () =>
      expect((await queue.depth()).heavy).toEqual({ waiting: 1, running: 0 }),
    );
  });

  test.each(['giveUp', 'cancel'])('tries %s until it works, across a restart', async (ending) => {
    const site = await setUp(kind, { attempts: 1, asidePauseMs: 10 });
    const queue = await site.open();
    const fail = () => Promise.reject(new Error('fault'));
    const failing = recorder({ run: fail, giveUp: fail, cancel: fail });
    await queue.add(jobOf('a', { lane: 'one', supersedes: 'old' }));
    if (ending === 'cancel') await queue.add(jobOf('b', { lane: 'one', supersedes: 'new' }));
    queue.work(failing, ONE_EACH);
    const tries = ({ calls }) => calls.filter((call) => call.startsWith(`${ending} a`)).length;
    await until(() => expect(tries(failing)).toBeGreaterThan(POLICY.endingAttempts + 2));
    await queue.close();

    const second = await site.open();
    const working = recorder();
    second.work(working, ONE_EACH);
    await untilEmpty(second);
    expect(tries(working)).toBe(1);
    expect(working.calls).not.toContain('cancel b');
  });

  test('never tries a late ending while a job of its lane runs', async () => {
    const policy = { attempts: 1, endingAttempts: 1, asidePauseMs: 50 };
    const queue = await (await setUp(kind, policy)).open();
    let state = 'before';
    const seen = new Set<string>();
    const handlers = recorder({
      async run({ id }) {
        if (id === 'bad') throw new Error('fault');
        state = 'during';
        await sleep(200);
        state = 'after';
      },
      async giveUp() {
        seen.add(state);
        if (state !== 'after') throw new Error('not yet');
      },
    });
    for (const id of ['bad', 'slow']) await queue.add(jobOf(id, { lane: 'one' }));
    queue.work(handlers, { quick: 2, heavy: 2 });
    await untilEmpty(queue);
    expect([...seen]).toEqual(['before', 'after']);
  });

  test('drops an ending that fails for longer than its patience', async () => {
    const policy = { attempts: 1, endingAttempts: 1, asidePauseMs: 10, endingPatienceMs: 100 };
    const queue = await (await setUp(kind, policy)).open();
    const fail = () => Promise.reject(new Error('fault'));
    const handlers = recorder({ run: fail, giveUp: fail });
    await queue.add(jobOf('a'));
    queue.work(handlers, ONE_EACH);
    await untilEmpty(queue);
    expect(handlers.calls.slice(0, 3)).toEqual(['run a 1', 'giveUp a fault', 'giveUp a fault']);
  });

  test('charges nothing for TryLater', async () => {
    const queue = await (await setUp(kind)).open();
    const handlers = recorder({
      async run() {
        if (handlers.calls.length < 12) throw new TryLater('GitHub is down');
      },
    });
    await queue.add(jobOf('a'));
    queue.work(handlers, ONE_EACH);
    await untilEmpty(queue);
    expect(handlers.calls).toEqual(Array(12).fill('run a 1'));
  });

  test('gives up when TryLater outlasts its patience', async () => {
    const queue = await (await setUp(kind, { patienceMs: 100 })).open();
    const handlers = recorder({ run: () => Promise.reject(new TryLater('Down', HOUR_MS)) });
    await queue.add(jobOf('a'));
    queue.work(handlers, ONE_EACH);
    await untilEmpty(queue);
    expect(handlers.calls.at(-1)).toBe('giveUp a Down');
  });

  test('gives up on a job that hangs', async () => {
    const longestCallMs = { quick: 50, heavy: 50 };
    const queue = await (await setUp(kind, { longestCallMs, attempts: 1, unwindMs: 10 })).open();
    const handlers = recorder({ run: () => new Promise(() => {}) });
    await queue.add(jobOf('a'));
    queue.work(handlers, ONE_EACH);
    await untilEmpty(queue);
    expect(handlers.calls.at(-1)).toBe('giveUp a The job did not end within its time limit.');
  });

  test('on a stop, lets a short job finish and hands back the others for free', async () => {
    const site = await setUp(kind, { crashes: 0, attempts: 1, unwindMs: 200 });
    const queue = await site.open();
    const stopAsked = new AbortController();
    const reasons: string[] = [];
    const handlers = recorder({
      async run({ id }, { signal }) {
        if (id === 'short') await aborted(stopAsked.signal);
        if (id === 'long') reasons.push(await aborted(signal));
        if (id === 'deaf') await new Promise(() => {});
      },
    });
    for (const id of ['short', 'long', 'deaf', 'unstarted']) await queue.add(jobOf(id));
    const workers = queue.work(handlers, { quick: 1, heavy: 3 });
    await until(() => expect(handlers.calls).toHaveLength(3));
    const stopped = workers.stop(200);
    stopAsked.abort();
    await stopped;
    await queue.close();
    expect(reasons).toEqual(['stopping']);

    const second = await site.open();
    const after = recorder();
    second.work(after, ONE_EACH);
    await untilEmpty(second);
    expect(after.calls.sort()).toEqual(['run deaf 1', 'run long 1', 'run unstarted 1']);
  });
});
