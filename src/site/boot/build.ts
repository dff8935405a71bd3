import { stat } from 'node:fs/promises';
import { availableParallelism, totalmem } from 'node:os';
import { join, relative } from 'node:path';
import PQueue from 'p-queue';
import type { App, BootStage, Serving } from '../app.ts';
import { inTurn } from '../install/in-turn.ts';
import { installPackages } from '../install/install.ts';
import { wordScript } from '../install/manager.ts';
import { bridgePlugAndPlay } from '../install/plug-n-play.ts';
import { findSiblings } from '../install/project.ts';
import { findToolchain } from '../install/toolchain.ts';
import { openBuildCache } from './build-cache.ts';
import { RAN_IN } from './compiler-error.ts';
import { listCommands, type Workbench } from './workbench.ts';

const BYTES_PER_BUILD = 2 * 1024 ** 3;

// Bundlers spend much of their time on one core, so memory is the tighter limit.
const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
const buildSlots = new PQueue({
  concurrency: Math.max(1, Math.min(availableParallelism(), Math.floor(memory / BYTES_PER_BUILD))),
});

interface BuildHooks {
  onStage(stage: BootStage): void;
  /** Starts the services and prepares them. */
  afterInstall(): Promise<void>;
}

export async function findServing(app: App, folder: string): Promise<Serving | undefined> {
  const serving = await app.serving(folder);
  if (!serving || !('dir' in serving)) return serving;
  const stats = await stat(join(folder, serving.dir)).catch(() => undefined);
  return stats?.isDirectory() ? serving : undefined;
}

async function buildSibling(bench: Workbench, command: string, cwd: string): Promise<void> {
  const outcome = await bench.attempt('build', command, { cwd });
  if (outcome.isSuccess) return;
  const log = `${RAN_IN}${relative(bench.folder, cwd)}\n${outcome.log}`;
  throw bench.commandFailure('build', command, { ...outcome, log });
}

/** Installs and builds, or takes either from the cache. Undefined where nothing can be served. */
export async function buildApp(
  bench: Workbench,
  app: App,
  hooks: BuildHooks,
): Promise<Serving | undefined> {
  const { config } = app;
  const { project, manager, node, provide } = await findToolchain(bench, app);
  const commands = config.build
    ? listCommands(config.build)
    : app.build((script, args) => wordScript(manager, script, args));
  const isBuildingSiblings = app.hasPackages && config.build !== 'off';
  const siblings = isBuildingSiblings
    ? findSiblings(project).filter(({ manifest }) => manifest.scripts.build)
    : [];
  const cache = await openBuildCache(bench, app, commands, node);

  let isInstalled = false;
  async function install(): Promise<void> {
    if (isInstalled) return;
    isInstalled = true;
    const own = listCommands(config.install);
    const isDetected = node && !config.install;
    if (isDetected || own.length > 0) hooks.onStage('install');
    await provide();
    if (isDetected) await installPackages(bench, project, manager, node.abi);
    for (const command of own) await bench.run('install', command);
    await bridgePlugAndPlay(bench, project);
  }

  async function build(): Promise<Serving | undefined> {
    await install();
    await hooks.afterInstall();
    await cache?.noteInstalled();
    if (commands.length + siblings.length > 0) {
      hooks.onStage('build');
      await buildSlots.add(async () => {
        for (const { dir } of siblings)
          await buildSibling(bench, wordScript(manager, 'build'), dir);
        for (const command of commands) await bench.run('build', command);
      });
    }
    const serving = await findServing(app, bench.folder);
    if (serving) await cache?.save(serving);
    return serving;
  }

  if (!cache) return build();
  return inTurn(cache.key, async () => {
    const entry = await cache.find();
    if (entry?.data.needsPackages) await install();
    if (!entry || !(await entry.restore(bench.folder))) return build();
    bench.notes.push(...entry.data.notes);
    return entry.data.serving;
  });
}
