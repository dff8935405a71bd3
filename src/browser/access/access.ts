import type { AppConfig } from '../../config/app.ts';
import type { Outside } from '../outside.ts';

export interface AccessOptions {
  origin: string;
  config: AppConfig;
  /** The app's root in that side's checkout, for mock and state files. */
  folder: string;
  /** The same folder in the user's own tree, where a git-ignored storageState lives. */
  userFolder?: string;
  /** The app is files alone, so nothing behind its origin answers a call for data. */
  isStatic?: boolean;
  expand(text: string): string;
  outside: Outside;
  timeoutMs: number;
}

/** How the browser gets into one app on one side. */
export interface Access {
  origin: string;
  headers: Record<string, string>;
}

export async function prepareAccess({ origin, config, expand }: AccessOptions): Promise<Access> {
  const headers = Object.entries(config.headers ?? {}).map(([name, value]) => [
    name,
    expand(String(value)),
  ]);
  return { origin, headers: Object.fromEntries(headers) };
}
