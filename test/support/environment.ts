import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';

// No test may ask the developer's own model, or see another test's cache.
for (const name of ['LOOKGATE_MODEL', 'OPENAI_API_KEY', 'OPENAI_BASE_URL'])
  delete process.env[name];

beforeEach(() => {
  process.env.LOOKGATE_CACHE_DIR = mkdtempSync(join(tmpdir(), 'test-cache-'));
});
afterEach(() => rmSync(process.env.LOOKGATE_CACHE_DIR, { recursive: true, force: true }));
