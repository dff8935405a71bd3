import { setTimeout as sleep } from 'node:timers/promises';
import type { AppConfig } from '../../config/app.ts';
import type { Job } from '../../sandbox/shell.ts';
import type { BootFailure } from '../app.ts';
import { isFree } from './ports.ts';
import { askStatus, isListening } from './readiness.ts';
import type { Workbench } from './workbench.ts';

const DEFAULT_WAIT_SECONDS = 120;
const POLL_MS = 100;
/** How long a server may listen on other ports alone: it may open a debugger's port first. */
const WRONG_PORT_PATIENCE_MS = 20_000;
const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/;
const PORT_ADVICE =
  'Make app.start listen on 127.0.0.1 and $PORT, for example with `--host 127.0.0.1 --port $PORT`.';
const SERVICE_ADVICE =
  'Both sides run at once, so give each its own port and folder: $PORT_DB, $LOOKGATE_TMP.';

type Stage = 'services' | 'start';
/** Says what is still missing, or nothing once it is up. */
type Probe = (limitMs: number) => Promise<string | undefined>;

export interface Started {
  /** Why it has ended, if it has. */
  failure(): BootFailure | undefined;
}

function commandProbe(bench: Workbench, stage: Stage, command: string): Probe {
  bench.requireVariables(stage, command);
  return async (limitMs) => {
    const job = bench.start(stage, command);
    const timer = setTimeout(job.kill, limitMs);
    const { isSuccess } = await job.ended;
    clearTimeout(timer);
    if (isSuccess) return undefined;
    const lastLine = job.output().trim().split('\n').at(-1);
    return `\`${command}\` did not succeed${lastLine ? ` (${lastLine})` : ''}`;
  };
}

async function createProbe(bench: Workbench, stage: Stage, ready: string): Promise<Probe> {
  const isRoute = stage === 'start' && /^\/\S*$/.test(ready);
  const written = isRoute ? `http://127.0.0.1:\${PORT}${ready}` : ready;
  // A variable may hold the whole address.
  const address = /^(\w+:\/\/|\$)\S+$/.test(written) ? bench.variables.expand(written) : '';
  if (!address.includes('://')) return commandProbe(bench, stage, ready);

  const url = URL.canParse(address) ? new URL(address) : undefined;
  const isHttp = /^https?:/.test(address);
  if (!url || !(isHttp || url.port)) {
    const advice = 'Write `ready` as http://127.0.0.1:$PORT_API/ or tcp://127.0.0.1:$PORT_DB.';
    throw bench.failure(stage, `${ready} is not an address with a port.`, '', advice);
  }
  const { dial } = bench.shell;
  const port = Number(url.port);
  const isTaken =
    port && LOOPBACK.test(url.hostname) && (await isListening(url.hostname, port, dial));
  if (isTaken && !Object.values(bench.variables.ports).includes(url.port)) {
    const headline = `Another server already answers at ${ready}.`;
    throw bench.failure(stage, headline, '', stage === 'start' ? PORT_ADVICE : SERVICE_ADVICE);
  }
  return async (limitMs) => {
    const silence = `${ready} did not answer`;
    if (!isHttp) return (await isListening(url.hostname, port, dial)) ? undefined : silence;
    const status = await askStatus(url, limitMs, dial);
    if (status === undefined) return silence;
    return status < 500 ? undefined : `${ready} answered with status ${status}`;
  };
}

function watch(bench: Workbench, stage: Stage, command: string, job: Job): Started {
  return {
    failure() {
      const ending = job.ending();
      // A service that ends well has put itself in the background, as `pg_ctl start` does.
      if (!ending || (ending.isSuccess && stage === 'services')) return undefined;
      const log = job.output();
      const isClash = /EADDRINUSE|already in use/i.test(log);
      const clashAdvice = stage === 'start' ? PORT_ADVICE : SERVICE_ADVICE;
      const advice = `It must keep running. Check app.${stage}, and the variables in app.env.`;
      const headline = `\`${command}\` ${ending.description}.`;
      return bench.failure(stage, headline, log, isClash ? clashAdvice : advice);
    },
  };
}

/** Returns what was still missing when the time ran out. */
async function waitFor(
  probe: Probe,
  started: Started,
  seconds: number,
): Promise<string | undefined> {
  const deadline = Date.now() + seconds * 1000;
  let missing: string | undefined;
  do {
    missing = await probe(Math.max(deadline - Date.now(), 1000));
    if (missing) await sleep(POLL_MS);
    const failure = started.failure();
    if (failure) throw failure;
  } while (missing && Date.now() < deadline);
  return missing && `${missing} within ${seconds} s`;
}

export async function startService(
  bench: Workbench,
  service: NonNullable<AppConfig['services']>[number],
  seconds: number = DEFAULT_WAIT_SECONDS,
): Promise<Started> {
  const { run, ready } = typeof service === 'string' ? { run: service, ready: undefined } : service;
  const probe = ready && (await createProbe(bench, 'services', ready));
  const job = bench.start('services', run);
  const started = watch(bench, 'services', run, job);
  const missing = probe && (await waitFor(probe, started, seconds));
  if (!missing) return started;
  const headline = `The service \`${run}\` never became ready: ${missing}.`;
  throw bench.failure(
    'services',
    headline,
    job.output(),
    'Check its `ready`, or raise app.timeout.',
  );
}

export async function startServer(
  bench: Workbench,
  command: string,
  { ready, timeout = DEFAULT_WAIT_SECONDS }: AppConfig,
  basePath: string = '',
): Promise<Started & { origin: string }> {
  const port = Number(bench.variables.ports.PORT);
  const origin = `http://127.0.0.1:${port}`;
  const { dial } = bench.shell;
  const listensOn = (host: string): Promise<boolean> => isListening(host, port, dial);
  // Where the side has its own loopback, we hold the port on ours.
  const isPortFree = async (): Promise<boolean> =>
    dial ? !(await listensOn('127.0.0.1')) : isFree(port);
  if (!(await isPortFree())) {
    const advice = '$PORT is for app.start. Give a service its own, such as $PORT_API.';
    throw bench.failure('start', 'Another server already listens on $PORT.', '', advice);
  }
  const readyProbe = ready ? await createProbe(bench, 'start', ready) : undefined;
  const known = [
    ...bench.shell.listeningPorts(),
    ...Object.values(bench.variables.ports).map(Number),
  ];
  const job = bench.start('start', command);
  const fail = (what: string, advice: string = PORT_ADVICE): BootFailure =>
    bench.failure('start', `\`${command}\` ${what}.`, job.output(), advice);

  let strayPorts: number[] = [];
  let straySince: number | undefined;
  const wrongPort = (): BootFailure =>
    fail(`listens on port ${strayPorts.join(', ')}, not on $PORT`);

  async function probe(limitMs: number): Promise<string | undefined> {
    if (await listensOn('127.0.0.1')) {
      strayPorts = [];
      if (readyProbe) return readyProbe(limitMs);
      const status = await askStatus(new URL(`${origin}${basePath || '/'}`), limitMs);
      return status ? undefined : 'it accepted a connection, but gave no HTTP answer';
    }
    if ((await listensOn('::1')) && !(await listensOn('127.0.0.1'))) {
      throw fail('listens on localhost (::1) only, not on 127.0.0.1');
    }
    strayPorts = bench.shell.listeningPorts().filter((each) => !known.includes(each));
    straySince = strayPorts.length > 0 ? (straySince ?? Date.now()) : undefined;
    if (straySince && Date.now() - straySince > WRONG_PORT_PATIENCE_MS) throw wrongPort();
    return 'nothing listened on $PORT';
  }

  const started = watch(bench, 'start', command, job);
  const missing = await waitFor(probe, started, timeout);
  if (!missing) return { ...started, origin };
  if (strayPorts.length > 0) throw wrongPort();
  const advice = (await isPortFree()) ? PORT_ADVICE : 'Check app.ready.';
  throw fail(`never became ready: ${missing}`, `${advice} If it is only slow, raise app.timeout.`);
}
