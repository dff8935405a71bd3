import type { Workbench } from '../boot/workbench.ts';
import type { Manager } from './manager.ts';
import type { Project } from './project.ts';

export async function installPackages(
  bench: Workbench,
  project: Project,
  manager: Manager,
): Promise<void> {
  await bench.run('install', manager.frozenInstall, { cwd: project.top.dir });
}
