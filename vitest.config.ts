import { defineConfig } from 'vitest/config';

export default defineConfig(({ mode }) => ({
  test: {
    // `npm run test:action` runs the tests that need act.
    include: [mode === 'act' ? 'test/**/*.act.ts' : 'test/**/*.test.ts'],
    // Most tests drive a real browser, which is slow on a busy two-core runner.
    testTimeout: mode === 'act' ? 600_000 : 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    setupFiles: ['test/support/environment.ts'],
  },
}));
