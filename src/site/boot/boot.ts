import { join } from 'node:path';
import type { App, BootStage, RunningApp } from '../app.ts';
import { installPackages } from '../install/install.ts';
import { chooseManager, wordScript } from '../install/manager.ts';
import { findProject } from '../install/project.ts';
import { serveFolder } from '../serve.ts';
import { type Started, startServer, startService } from './servers.ts';
import { listCommands, openWorkbench, type Side } from './workbench.ts';

export interface BootOptions extends Side {
  onStage?(stage: BootStage): void;
}

export async function bootApp(app: App, options: BootOptions): Promise<RunningApp | undefined> {
  const bench = await openWorkbench(app, options);
  const { config } = app;
  try {
    const project = findProject(bench.folder, bench.root);
    const manager = chooseManager(project);
    options.onStage?.('install');
    if (!config.install && app.hasPackages) await installPackages(bench, project, manager);
    for (const command of listCommands(config.install)) await bench.run('install', command);
    const started: Started[] = [];
    for (const service of config.services ?? [])
      started.push(await startService(bench, service, config.timeout));
    for (const command of listCommands(config.prepare)) await bench.run('prepare', command);
    options.onStage?.('build');
    for (const command of app.build((script, args) => wordScript(manager, script, args)))
      await bench.run('build', command);
    const serving = await app.serving(bench.folder);
    if (!serving && app.isGuessed) return void (await bench.close());
    if (!serving) throw bench.failure('build', 'The build left nothing to serve.');
    const server =
      'dir' in serving
        ? await serveFolder(join(bench.folder, serving.dir), bench.folder, serving)
        : await startServer(bench, serving.start, config, serving.basePath);
    if ('failure' in server) started.push(server);
    return {
      origin: server.origin,
      folder: bench.folder,
      serving,
      expand: bench.variables.expand,
      mask: bench.variables.mask,
      notes: bench.notes,
      failure: () => started.map((each) => each.failure()).find(Boolean)?.message,
      async close() {
        if ('close' in server) await server.close();
        await bench.close();
      },
    };
  } catch (error) {
    await bench.close();
    throw error;
  }
}
