import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { Queue } from './queue/queue.ts';

/** Labels are a few fixed words, never a repository's name: strangers may read them. */
export interface Metrics {
  /** `kind` is such as `gate` or `fix`, and `outcome` such as `pass` or `incomplete`. */
  observeRun(kind: string, outcome: string, seconds: number): void;
  countFailure(cause: string): void;
  countTokens(tokens: number): void;
  countDelivery(outcome: string): void;
  /** In Prometheus's text format. */
  render(queue: Pick<Queue, 'depth'> | undefined): Promise<string>;
  contentType: string;
}

const RUN_SECONDS = [1, 2, 5, 10, 20, 30, 60, 120, 300, 600, 1200, 2400];

export function createMetrics(): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const counter = (name: string, help: string, labelNames: string[] = []): Counter =>
    new Counter({ name, help, labelNames, registers });

  const failures = counter('lookgate_failures_total', 'Failures, by cause', ['cause']);
  const tokens = counter('lookgate_model_tokens_total', 'Tokens sent to and from the model');
  const deliveries = counter('lookgate_deliveries_total', 'Webhook deliveries', ['outcome']);
  const runs = new Histogram({
    name: 'lookgate_run_seconds',
    help: 'How long a run took',
    labelNames: ['kind', 'outcome'],
    buckets: RUN_SECONDS,
    registers,
  });
  const depth = new Gauge({
    name: 'lookgate_queue_depth',
    help: 'Jobs in the whole queue',
    labelNames: ['weight', 'state'],
    registers,
  });

  return {
    contentType: registry.contentType,
    observeRun: (kind, outcome, seconds) => runs.observe({ kind, outcome }, seconds),
    countFailure: (cause) => failures.inc({ cause }),
    countTokens: (amount) => tokens.inc(amount),
    countDelivery: (outcome) => deliveries.inc({ outcome }),
    async render(queue) {
      // While the queue is down its depth is absent, not stale, and the rest is still told.
      const jobs = await queue?.depth().catch(() => undefined);
      depth.reset();
      for (const [weight, { waiting, running }] of Object.entries(jobs ?? {})) {
        depth.set({ weight, state: 'waiting' }, waiting);
        depth.set({ weight, state: 'running' }, running);
      }
      return registry.metrics();
    },
  };
}
