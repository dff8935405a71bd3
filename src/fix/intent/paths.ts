// The files that judge a change, or say how it is judged, are not a fix's to edit.

import { posix } from 'node:path';
import { appConfigsOf, type Config } from '../../config/schema.ts';

const TOOLS =
  'eslint|stylelint|prettier|biome|oxlint|htmlhint|markdownlint|commitlint|lint-staged|jest|vitest|playwright|cypress|karma|wdio|mocha|nyc|babel|swc|vite|webpack|rollup|rspack|esbuild|next|nuxt|astro|svelte|remix|react-router|gatsby|docusaurus|vue|eleventy|postcss|lighthouse|browserslist';

const KINDS: [kind: string, pattern: RegExp][] = [
  ["git's own", /(^|\/)\.git(\/|$|attributes$|modules$|ignore$)/],
  ['a contract', /(^|\/)\.lookgate\/contracts\//],
  ["part of Lookgate's config", /(^|\/)\.lookgate(\/|$)/],
  [
    'a workflow or a setting of the repository',
    /(^|\/)\.(github|gitea|circleci|buildkite|husky)(\/|$)/,
  ],
  [
    'a workflow or a setting of the repository',
    /(^|\/)(\.ci\/|(\.gitlab-ci|\.travis|azure-pipelines|bitbucket-pipelines|action|lefthook)\.ya?ml$|(jenkinsfile|codeowners)$)/,
  ],
  ['a guideline of the review', /(^|\/)(agents\.md|claude\.md|\.cursorrules|\.cursor\/.*)$/],
  ['a test', /(^|\/)(__(tests|snapshots|mocks|fixtures)__|e2e|cypress|testdata)\//],
  [
    'a test',
    /[._](test|spec|cy|e2e)\.([cm]?[jt]sx?|go|py|rb|php)$|(^|\/)(test_[^/]*|conftest)\.py$|\.snap$/,
  ],
  ['an installed package', /(^|\/)node_modules\//],
  [
    'config',
    /(^|\/)(package(-lock)?\.json|npm-shrinkwrap\.json|pnpm-(lock|workspace)\.yaml|yarn\.lock|bun\.lockb?|[tj]sconfig[^/]*\.json|(biome|deno|turbo|nx|angular|vercel)\.jsonc?|netlify\.toml|makefile|dockerfile|\.env(\.[^/]*)?|\.(npm|yarn|nvm)rc(\.yml)?|\.editorconfig)$/,
  ],
  [
    'config',
    new RegExp(
      `(^|/)(\\.(${TOOLS})(rc|ignore)(\\.\\w+)?|(${TOOLS})\\.(conf|config|setup|workspace)(\\.\\w+)+)$`,
    ),
  ],
];

const TEST_FOLDER = /(^|\/)(tests?|specs?|fixtures)\//;
/** A site may have a page at /test or /specs. */
const ROUTES_FOLDER = /(^|\/)(pages|routes|app|content|public|static)\/$/;

function isInTestFolder(path: string): boolean {
  const found = TEST_FOLDER.exec(path);
  return found !== null && !ROUTES_FOLDER.test(path.slice(0, found.index + 1));
}

function isOutside(path: string): boolean {
  const isOdd = (part: string): boolean => /^\.{0,2}$|^git~\d$|[. ]$/i.test(part);
  return /^[a-z]:|[\\\p{Cc}\p{Cf}]/iu.test(path) || path.split('/').some(isOdd);
}

/** What the pages are held against, and what answers their requests. */
function namedBy(config: Config): string[] {
  const ofApps = appConfigsOf(config).flatMap(({ root = '.', mocks = [], storageState = [] }) =>
    [mocks, storageState].flat().flatMap((path) => [path, posix.join(root, path)]),
  );
  const paths = [...ofApps, ...config.designs.map(({ design }) => design)];
  return paths.map((path) => posix.normalize(path).toLowerCase());
}

/** Why a fix may not edit this file, if it may not. The path starts at the repository's root. */
export function refusePath(path: string, config?: Config): string | undefined {
  if (isOutside(path)) return `${JSON.stringify(path)} is not a plain path inside the repository`;
  // Some file systems do not tell the cases apart.
  const lower = path.toLowerCase();
  let kind = KINDS.find(([, pattern]) => pattern.test(lower))?.[0];
  if (isInTestFolder(lower)) kind ??= 'a test';
  if (config && namedBy(config).includes(lower))
    kind ??= 'a design or a mock that the config names';
  return kind && `${path} is ${kind}, which a fix may not edit`;
}
