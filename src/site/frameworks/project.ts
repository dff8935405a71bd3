import { join, posix } from 'node:path';
import { globSync } from 'tinyglobby';
import { type Package, readData, readPackage, readText } from '../install/project.ts';
import { isFile } from '../routes.ts';

const PUBLISHING_KEYS = ['exports', 'module', 'types', 'bin', 'files'];

/** A folder of a checkout that may hold an app. Its methods' paths start at `root`. */
export class Project {
  readonly manifest: Package['manifest'];

  constructor(
    readonly folder: string,
    readonly root: string,
  ) {
    this.manifest = readPackage(join(folder, root)).manifest;
  }

  /** The path from the top of the checkout, which is '' for the top itself. */
  locate(path: string): string {
    return posix.join('.', this.root, path, '.').replace(/^\.$/, '');
  }

  has(path: string): boolean {
    return isFile(this.folder, this.locate(path));
  }

  /** '' for a missing file. */
  read(path: string): string {
    return readText(join(this.folder, this.locate(path))) ?? '';
  }

  readData(path: string): Record<string, unknown> {
    return readData(join(this.folder, this.locate(path)));
  }

  list(globs: string | string[]): string[] {
    return globSync(globs, {
      cwd: join(this.folder, this.root),
      ignore: ['**/node_modules/**'],
      followSymbolicLinks: false,
      expandDirectories: false,
    }).sort();
  }

  /** The text of `<tool>.config.*`, without its comment lines. */
  readConfig(tool: string): string {
    const texts = this.list(`${tool}.config.{js,mjs,cjs,ts,mts,cts}`).map((at) => this.read(at));
    return texts.join('\n').replace(/^\s*\/\/.*/gm, '');
  }

  /** A setting that the tool's config spells out as one string. */
  readSetting(tool: string, key: string): string | undefined {
    return new RegExp(`\\b${key}\\s*:\\s*['"]([^'"]+)['"]`).exec(this.readConfig(tool))?.[1];
  }

  private rangeOf(name: string): string | undefined {
    return this.manifest.dependencies[name] ?? this.manifest.devDependencies[name];
  }

  uses(...names: string[]): boolean {
    return names.some((name) => this.rangeOf(name) !== undefined);
  }

  /** NaN where the range leaves it open, as `latest` does. */
  majorOf(name: string): number {
    return Number(/^[~^]?(\d+)/.exec(this.rangeOf(name) ?? '')?.[1]);
  }

  /** `main` does not count, since `npm init` gives it to every project. */
  get isLibrary(): boolean {
    const hasPeers = Object.keys(this.manifest.peerDependencies).length > 0;
    return hasPeers || PUBLISHING_KEYS.some((key) => key in this.manifest);
  }
}
