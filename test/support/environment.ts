import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach } from 'vitest';
import { loopbackOnly } from './loopback.ts';
import { addProgramsToPath } from './programs.ts';

// No test may ask the developer's own model, or see another test's cache.
for (const name of ['LOOKGATE_MODEL', 'OPENAI_API_KEY', 'OPENAI_BASE_URL', 'FIGMA_TOKEN'])
  delete process.env[name];

// These tests may themselves run in GitHub Actions, whose token and files are not theirs.
for (const name of Object.keys(process.env))
  if (name.startsWith('GITHUB_')) delete process.env[name];

globalThis.fetch = loopbackOnly(globalThis.fetch);
addProgramsToPath();

beforeEach(() => {
  process.env.LOOKGATE_CACHE_DIR = mkdtempSync(join(tmpdir(), 'test-cache-'));
});
afterEach(() => rmSync(process.env.LOOKGATE_CACHE_DIR, { recursive: true, force: true }));
