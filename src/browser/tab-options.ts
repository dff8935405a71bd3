// What a tab is opened with.

import type { Variant } from '../config/schema.ts';
import type { Login } from './access/login.ts';
import type { Access } from './access/types.ts';
import type { PageOptions } from './facts.ts';
import type { Outside } from './outside.ts';

export interface TabVariant extends Partial<Variant> {
  /** Without the login, but with the app's headers, proxy and mocks. */
  anonymous?: true;
  /** At every width, as on a phone. */
  hidesScrollbars?: boolean;
}

export interface TabOptions extends Omit<PageOptions, 'storage' | 'login'> {
  variant: TabVariant;
  access?: Access;
  /** For a tab of the head: tells a backend that the change lost from one that was never there. */
  baseAccess?: Access;
  /** The login of the user's own browser, which takes the place of the app's. */
  loginFor?(origin: string): Promise<Login>;
  outside: Outside;
  timeoutMs: number;
}
