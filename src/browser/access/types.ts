// What is known of the way into an app. `access.ts` gathers it.

import type { AppConfig } from '../../config/app.ts';
import type { Outside } from '../outside.ts';
import type { Login } from './login.ts';
import type { Mock } from './mocks.ts';
import type { ProxyRule } from './proxy.ts';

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
  isStatic: boolean;
  timeoutMs: number;
  headers: Record<string, string>;
  proxy: ProxyRule[];
  mocks: Mock[];
  /** The servers on this machine that the config names. */
  backends: URL[];
  login?: Login;
}
