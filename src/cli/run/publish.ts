import { resolve } from 'node:path';
import { fetchCommit, findRemote } from '../../change/remote.ts';
import { openRepository } from '../../change/repository.ts';
import { judgeReport } from '../../gate/judge.ts';
import { failLeftOut, readReportFolder } from '../../gate/merge.ts';
import { connectFromEnvironment } from '../../github/client.ts';
import { statusOf } from '../../github/patience.ts';
import { headOf, publish } from '../../github/publish.ts';
import { findPull } from '../../github/pull-of-commit.ts';
import { plainLine } from '../../output/plain.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import { EXIT_CODE } from '../../report/verdict.ts';

interface PublishOptions {
  pull?: number;
  repo?: string;
  reportUrl?: string;
}

async function fetchCommits(cwd: string, commits: string[]): Promise<void> {
  const repository = await openRepository(cwd);
  const remote = await findRemote(repository);
  if (!remote) return;
  for (const commit of commits) await fetchCommit(repository, remote, commit);
}

async function publishFolder(folder: string, options: PublishOptions): Promise<number> {
  const cwd = process.cwd();
  const claimed = await readReportFolder(folder);
  const head = headOf(claimed);
  const github = connectFromEnvironment(options.repo);
  const { number: pull, target } = await findPull(github, head, options.pull);
  await fetchCommits(cwd, [target, head]);
  const report = await judgeReport(failLeftOut(claimed), { cwd, policy: target, head });
  const mode = process.env.LOOKGATE_MODE === 'advisory' ? 'advisory' : undefined;
  const result = await publish(github, {
    report,
    folder,
    pull,
    mode,
    reportUrl: options.reportUrl,
  });

  for (const problem of result.problems) console.error(`warning: ${plainLine(problem)}`);
  if (result.outcome === 'stale') {
    console.log(`Published nothing: #${pull} is closed, or ${head} is not its head.`);
    return EXIT_CODE.incomplete;
  }
  if (result.checkPosted) {
    console.log(`Published to ${github.webUrl}/pull/${pull}. The verdict is ${result.verdict}.`);
    return EXIT_CODE.pass;
  }
  console.log(`The verdict is ${result.verdict}. No check tells it, so the exit code does.`);
  return result.passes ? EXIT_CODE.pass : EXIT_CODE[result.verdict];
}

export async function runPublish(folder: string, options: PublishOptions): Promise<number> {
  try {
    return await publishFolder(resolve(folder), options);
  } catch (error) {
    const status = statusOf(error);
    if (status === undefined) throw error;
    if (status >= 500 || status === 429) {
      console.error(`error: GitHub does not answer (${plainLine(messageOf(error))}). Try again.`);
      return EXIT_CODE.incomplete;
    }
    throw new UsageError(
      'github-refused',
      `GitHub answered ${status}: ${messageOf(error)}. Check GITHUB_TOKEN, the repository and the pull request's number.`,
    );
  }
}
