// Loading hundreds of small modules takes longer than reviewing most changes, so the CLI is bundled.

import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';

/** Native, or large and loaded only by the runs that need them. */
export const EXTERNAL = [
  'playwright-core',
  'sharp',
  'fontkit',
  'openai',
  '@ast-grep/*',
  '@secretlint/*',
];
const REQUIRE = `import { createRequire as requireFrom } from 'node:module';
const require = requireFrom(import.meta.url);`;

/** The App and the MCP server start once and run for long. Left out, they add nothing to the vendored Action. */
const leaveServersOut = {
  name: 'leave-servers-out',
  setup({ onResolve }) {
    onResolve({ filter: /^(\.\.\/)+(app|mcp)\/.*\.ts$/ }, ({ path }) => ({
      path: path.replace(/^(\.\.\/)+/, '../').replace(/\.ts$/, '.js'),
      external: true,
    }));
  },
};

/** Half of zod is its messages in other languages. */
const leaveLocalesOut = {
  name: 'leave-locales-out',
  setup({ onLoad }) {
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

async function licenceOf(folder) {
  const name = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
  const { license } = JSON.parse(await readFile(`${folder}/package.json`, 'utf8'));
  return `${folder}\n\n${name ? await readFile(`${folder}/${name}`, 'utf8') : license}`;
}

export async function bundleCli() {
  await rm('dist/cli', { recursive: true });
  // Every chunk lies two folders deep, as the sources do, so their relative addresses hold.
  const { metafile } = await build({
    entryPoints: ['src/cli/main.ts'],
    outdir: 'dist/cli',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    external: EXTERNAL,
    // Its main file is UMD, whose requires a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    plugins: [leaveServersOut, leaveLocalesOut],
    banner: { js: REQUIRE },
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  const licences = await Promise.all([...new Set(folders)].map(licenceOf));
  await writeFile('dist/cli/LICENSES.txt', licences.join('\n\n'));
}
