import { fileURLToPath } from 'node:url';

/** Lookgate's own folder. This file lies two folders deep, as the bundled CLI does. */
export const PACKAGE_ROOT = fileURLToPath(new URL('../..', import.meta.url)).replace(/\/$/, '');
