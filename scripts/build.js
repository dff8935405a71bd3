import { chmod, rm } from 'node:fs/promises';
import { build } from 'esbuild';
import { execa } from 'execa';
import { bundleCli } from './bundle-cli.js';
import { writeLettering } from './write-lettering.js';
import { writeRuntime } from './write-runtime.js';

// The output of a source that has moved would otherwise stay, and be packed.
await rm('dist', { recursive: true, force: true });

const tsc = await execa('tsc', { preferLocal: true, stdio: 'inherit', reject: false });
if (tsc.failed) process.exit(1);

await build({
  entryPoints: {
    'browser/in-page': 'src/browser/in-page/main.ts',
    'browser/ruler': 'src/browser/in-page/ruler/main.ts',
    'poster/in-page': 'src/poster/in-page/main.ts',
  },
  outdir: 'dist',
  bundle: true,
  format: 'iife',
  target: 'chrome120',
});

// Every report.html holds this script, and any browser may open it.
await build({
  entryPoints: { 'output/page': 'src/output/page/main.ts' },
  outdir: 'dist',
  bundle: true,
  minify: true,
  format: 'iife',
  target: 'es2022',
});

const { writeParsedRules } = await import('../dist/review/rules.js');
await writeParsedRules();

await writeLettering();
await bundleCli();
await writeRuntime();
await chmod('dist/cli/main.js', 0o755);
