// Runs on a small disk: saves one report, then another over it, and prints what is left.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { openStore } from '../../../src/app/store/open.ts';

const [settingsText = '', first = '', second = ''] = process.argv.slice(2);
const settings = JSON.parse(settingsText);
const store = await openStore(settings, console as unknown as Logger);
await store.save('key', first);
const error = await store.save('key', second).catch(String);
const folder = join(settings.dataDir, 'reports');
const left = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
process.stdout.write(JSON.stringify({ error, left }));
