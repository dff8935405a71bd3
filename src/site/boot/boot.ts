import { join } from 'node:path';
import type { App, BootFailure, BootStage, RunningApp } from '../app.ts';
import { type Server, serveFolder } from '../serve.ts';
import { buildApp, findServing } from './build.ts';
import { type Started, startServer, startService } from './servers.ts';
import { listCommands, openWorkbench, type Side, type Workbench } from './workbench.ts';

interface BootOptions extends Side {
  onStage?(stage: BootStage): void;
}

/** Before anything slow has run. */
function checkVariables(bench: Workbench, { config }: App): void {
  for (const stage of ['install', 'prepare', 'build', 'start'] as const) {
    for (const command of listCommands(config[stage])) bench.requireVariables(stage, command);
  }
  for (const service of config.services ?? []) {
    bench.requireVariables('services', typeof service === 'string' ? service : service.run);
  }
  const { setup = [], headers = {}, storageState } = config;
  const texts = [...setup, headers].flatMap((entry) => Object.values(entry));
  for (const text of [...texts, storageState ?? '']) bench.variables.expand(String(text));
}

function nothingToServe(bench: Workbench, { config }: App): BootFailure {
  const headline = config.dir
    ? `The build left nothing to serve in ${config.dir}.`
    : 'The build left nothing to serve.';
  const advice =
    'Set app.dir to the folder with the pages, or app.start to a command that serves them on $PORT.';
  return bench.failure('build', headline, '', advice);
}

async function boot(
  bench: Workbench,
  app: App,
  options: BootOptions,
): Promise<RunningApp | undefined> {
  const { config } = app;
  const onStage = (stage: BootStage): void => options.onStage?.(stage);
  const started: Started[] = [];
  const findFailure = (): BootFailure | undefined =>
    started.map((each) => each.failure()).find(Boolean);

  async function afterInstall(): Promise<void> {
    if (config.services?.length) onStage('services');
    for (const service of config.services ?? [])
      started.push(await startService(bench, service, config.timeout));
    if (config.prepare) onStage('prepare');
    for (const command of listCommands(config.prepare)) await bench.run('prepare', command);
  }

  checkVariables(bench, app);
  const folder = app.isPlain ? options.checkout : bench.folder;
  const building = app.isPlain
    ? afterInstall().then(() => findServing(app, folder))
    : buildApp(bench, app, { onStage, afterInstall });
  const serving = await building.catch((error: unknown) => {
    // A service that has ended is the cause of what failed after it.
    throw findFailure() ?? error;
  });
  if (!serving && app.isGuessed) return undefined;
  if (!serving) throw nothingToServe(bench, app);

  let server: Server;
  if ('dir' in serving) {
    server = await serveFolder(join(folder, serving.dir), folder, serving);
  } else {
    onStage('start');
    const running = await startServer(bench, serving.start, config, serving.basePath).catch(
      (error: unknown) => {
        throw findFailure() ?? error;
      },
    );
    started.push(running);
    server = { origin: running.origin, close: bench.shell.close };
  }
  const failure = findFailure();
  if (failure) {
    await server.close();
    throw failure;
  }

  let isClosed = false;
  return {
    origin: server.origin,
    folder,
    serving,
    expand: bench.variables.expand,
    mask: bench.variables.mask,
    notes: [...new Set(bench.notes)],
    failure: () => (isClosed ? undefined : findFailure()?.message),
    async close() {
      isClosed = true;
      await server.close();
      await bench.close();
    },
  };
}

/**
 * Installs, builds and starts one side of an app, in a copy of the checkout. Undefined where the
 * app was a guess and there is nothing to serve. Nothing is left behind by a BootFailure.
 */
export async function bootApp(app: App, options: BootOptions): Promise<RunningApp | undefined> {
  const bench = await openWorkbench(app, options);
  let running: RunningApp | undefined;
  try {
    const { services, prepare } = app.config;
    if (!app.isPlain || services?.length || prepare) await bench.copyCheckout();
    running = await boot(bench, app, options);
    return running;
  } finally {
    if (!running) await bench.close();
  }
}
