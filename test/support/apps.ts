import { configSchema } from '../../src/config/schema.ts';
import type { App } from '../../src/site/app.ts';
import { findApps } from '../../src/site/apps.ts';
import type { Files } from './repo.ts';

export const PAGE = '<!doctype html><title>Page</title>Hello';
export const SHELL = '<!doctype html><script type="module" src="/src/main.tsx"></script>';

export function manifest(
  scripts: Record<string, string>,
  dependencies: Record<string, string> = {},
): Files {
  return { 'package.json': JSON.stringify({ scripts, dependencies }) };
}

export const VITE = {
  ...manifest({ build: 'vite build' }, { vite: '^6.0.0' }),
  'index.html': SHELL,
};

export function within(dir: string, files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));
}

export function appsIn(folder: string, config: object = {}): Promise<App[]> {
  return findApps(folder, configSchema.parse(config));
}

export function buildOf(app: App): string[] {
  return app.build((script, args) => ['run', script, args].join(' ').trim());
}
