import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { records, textOf, tryGit } from '../../change/git.ts';
import { openRepository } from '../../change/repository.ts';
import { CONFIG_FILE, CONFIG_FILES, VENDORED_ACTION } from '../../config/places.ts';
import { tryBoot } from '../../gate/boot-trial.ts';
import { count, plainLine } from '../../output/plain.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { EXIT_CODE } from '../../report/verdict.ts';
import { type Files, vendoredAction, workflows } from './files.ts';

const PINNED_ADDRESS = /^[a-z\d][\w-]*\/[\w.-]+@[0-9a-f]{40}$/i;

const APP_OFF = `# The site did not start when Lookgate was set up, so only the diff is reviewed.
# To have pages checked, replace this line with the site's settings.
app: off
`;

const CONFIG_TO_ADD = `  app:
    build: npm run build   # optional
    dir: public            # the folder that is served, or else
    # start: npm start     # a server that listens on $PORT
  pages: [/, /about]       # optional: the routes to check`;

const LEFT_TO_DO = `
Left to do:
  1. Commit these files and merge them into the default branch.
     Commands and pull requests from forks work from then on. If the site needs its own
     Node, Python or database, add that to the render job in .github/workflows/lookgate.yml,
     and to lookgate-prove.yml beside it.
  2. Require the status check "Lookgate", from GitHub Actions:
     Settings > Rules > Rulesets > Require status checks to pass.
  3. For fix pull requests, turn on Settings > Actions > General >
     "Allow GitHub Actions to create and approve pull requests".
  4. For a model's review, add the secret OPENAI_API_KEY and the variable LOOKGATE_MODEL.

To report without blocking, set the variable LOOKGATE_MODE to advisory.`;

async function writeNew(root: string, path: string, content: string | Buffer): Promise<void> {
  const target = join(root, path);
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(target, content, { flag: 'wx' });
  } catch (error) {
    throw new UsageError(
      'init-unwritable',
      `Cannot write ${path} (${messageOf(error)}). Put that right and run init again.`,
    );
  }
  console.log(`Wrote ${path}`);
}

async function writeMissing(root: string, files: Files): Promise<void> {
  for (const [path, content] of files) {
    if (existsSync(join(root, path))) console.log(`Kept  ${path}, which exists`);
    else await writeNew(root, path, content);
  }
}

async function warnOfIgnored(root: string, files: Files): Promise<void> {
  const { stdout } = await tryGit(['check-ignore', '--', ...files.keys()], { cwd: root });
  const ignored = records(textOf(stdout));
  if (ignored.length === 0) return;
  console.log(`\nGit ignores files that the gate needs. Run: git add --force ${ignored.join(' ')}`);
}

async function trySite(root: string): Promise<void> {
  const trial = await tryBoot(root);
  if (trial.state === 'booted') {
    console.log(`\nThe site works: ${count(trial.pages, 'page')} tried in a browser.`);
    if (trial.obstacle) console.log(`But ${plainLine(trial.obstacle)}.`);
    return;
  }
  const reason = plainLine(trial.reason);
  if (trial.state !== 'failed') {
    console.log(`\nNo page was tried: ${reason}`);
    return;
  }
  console.log(`\nThe site did not start: ${reason}`);
  const config = CONFIG_FILES.find((name) => existsSync(join(root, name)));
  if (config) {
    console.log(`Set app: off in ${config}, or the check may be red. To have pages checked, use:`);
  } else {
    await writeNew(root, CONFIG_FILE, APP_OFF);
    console.log('It says app: off, so only the diff is reviewed. To have pages checked, use:');
  }
  console.log(`\n${CONFIG_TO_ADD}\n\nThen try it with: lookgate check`);
}

interface InitOptions {
  action?: string;
  agents?: boolean;
}

export async function runInit({ action, agents }: InitOptions): Promise<number> {
  if (agents) return (await import('./agents.ts')).runInitAgents();
  if (action !== undefined && !PINNED_ADDRESS.test(action)) {
    throw new UsageError(
      'bad-action',
      `--action must be OWNER/REPO@SHA with a full commit id, since a tag or a branch can move. Leave it out to copy the Action into ${VENDORED_ACTION}.`,
    );
  }
  const { root } = await openRepository(process.cwd());
  const files = new Map([...(await workflows(action)), ...(action ? [] : await vendoredAction())]);
  await writeMissing(root, files);
  await warnOfIgnored(root, files);
  await trySite(root);
  console.log(LEFT_TO_DO);
  return EXIT_CODE.pass;
}
