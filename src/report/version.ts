import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from './package-root.ts';

const manifest = readFileSync(join(PACKAGE_ROOT, 'package.json'), 'utf8');

export const VERSION: string = JSON.parse(manifest).version;
