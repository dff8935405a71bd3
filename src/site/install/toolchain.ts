import type { App } from '../app.ts';
import type { Workbench } from '../boot/workbench.ts';
import { chooseManager, type Manager } from './manager.ts';
import { describeMismatch, findNode, type NodeOnPath } from './node-version.ts';
import type { Package } from './project.ts';
import { dependenciesOf, findProject, type Project } from './project.ts';
import { provideManager } from './provide-manager.ts';

/** Git hooks and stamps of the version find a repository, and the same one on both sides. */
const CREATE_REPOSITORY = [
  'git init --quiet --template= --initial-branch=main',
  'git commit --quiet --allow-empty --message Lookgate',
  'git tag --message Lookgate v0.0.0',
].join(' && ');
const FIXED_SIGNATURE = Object.fromEntries(
  ['AUTHOR', 'COMMITTER'].flatMap((role) => [
    [`GIT_${role}_NAME`, 'Lookgate'],
    [`GIT_${role}_EMAIL`, 'lookgate@example.com'],
    [`GIT_${role}_DATE`, '2020-01-01T00:00:00Z'],
  ]),
);

interface Toolchain {
  project: Project;
  manager: Manager;
  /** Absent where the app has no JavaScript packages. */
  node?: NodeOnPath;
  /** Makes the workbench ready for the project's commands. */
  provide(): Promise<void>;
}

function usesReactScripts(candidate: Package): boolean {
  return Object.keys(dependenciesOf(candidate)).some((name) => name.endsWith('react-scripts'));
}

export async function findToolchain(
  bench: Workbench,
  app: Pick<App, 'hasPackages' | 'config'>,
): Promise<Toolchain> {
  const project = findProject(bench.folder, bench.root);
  const manager = chooseManager(project);
  const node = app.hasPackages ? await findNode(bench) : undefined;
  const mismatch = node && describeMismatch(bench.folder, bench.root, node.version);
  if (mismatch) {
    bench.notes.push(mismatch);
    bench.suspicions.push(mismatch);
  }
  // Create React App takes warnings for errors in CI.
  if (project.packages.some(usesReactScripts)) bench.toolEnv.CI = 'false';
  async function provide(): Promise<void> {
    await bench.run('install', CREATE_REPOSITORY, { cwd: bench.folder, env: FIXED_SIGNATURE });
    const isUsed = app.hasPackages || JSON.stringify(app.config).includes(`${manager.name} `);
    if (isUsed) await provideManager(bench, manager);
  }
  return { project, manager, node, provide };
}
