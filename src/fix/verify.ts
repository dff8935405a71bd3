// The project's own say on a fix: the command `fix.verify`.

import PQueue from 'p-queue';
import type { ChangeRun } from '../gate/change-run.ts';
import { messageOf } from '../report/errors.ts';

const ID = 'fix.verify';

/** Gives the reason why a tree fails, if it does. */
export type Verifier = (tree: string) => Promise<string | undefined>;

interface Failure {
  text: string;
  /** It hung, or could not be run. */
  hasNoVerdict: boolean;
}

/** `deadline` is a time, as of `Date.now()`, at which the command is ended whatever its timeout. */
export function createVerifier({ change, config }: ChangeRun, deadline = Infinity): Verifier {
  const { fix } = config;
  if (!fix?.verify) return async () => undefined;
  const { verify: command, timeout, env } = fix;

  async function runOn(tree: string): Promise<Failure | undefined> {
    const { prepareWorkspace, runStep } = await import('../review/steps/run.ts');
    const copy = await change.withHead(tree);
    try {
      const folder = await prepareWorkspace(copy);
      const seconds = Math.min(timeout, Math.max(0, (deadline - Date.now()) / 1000));
      const step = { id: ID, run: command, needs: [], approval: false, timeout: seconds, env };
      const { findings } = await runStep({ ...step, format: 'exit-code' }, folder, copy, config);
      return findings[0] && { text: findings[0].message, hasNoVerdict: false };
    } catch (error) {
      return { text: `The step ${ID} fails: ${messageOf(error)}`, hasNoVerdict: true };
    } finally {
      await copy.close();
    }
  }

  let onHead: { failure?: Failure } | undefined;
  async function verify(tree: string): Promise<string | undefined> {
    // A command that hangs either way is not waited for again.
    const failure = onHead?.failure?.hasNoVerdict ? onHead.failure : await runOn(tree);
    if (!failure) return undefined;
    onHead ??= { failure: await runOn(change.headObject) };
    if (!onHead.failure) return failure.text;
    return `${ID} fails without the fix too, so make it pass first. ${failure.text}`;
  }

  // Two runs of a project's tests may want the same port or database.
  const queue = new PQueue({ concurrency: 1 });
  return (tree) => queue.add(() => verify(tree)) as Promise<string | undefined>;
}
