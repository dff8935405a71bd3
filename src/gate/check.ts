import { resolve } from 'node:path';
import { type Change, openChange, WORKING_TREE } from '../change/change.ts';
import type { Config } from '../config/schema.ts';
import type { OnProgress, Outcome, Report } from '../report/schema.ts';
import { readReview, reviewChange } from '../review/review.ts';
import { loadRules } from '../review/rules.ts';
import { mayHaveSite } from '../site/find.ts';
import type { Step } from './graph.ts';
import { NO_PAGES, noSite } from './no-site.ts';
import { DEFAULT_OUT, loadPolicy, runToReport } from './run.ts';

export interface CheckOptions {
  /** Any folder of the repository. Default: the current one. */
  cwd?: string;
  /** The change is measured from its merge base with this ref. Default: the default branch. */
  base?: string;
  /** Default: the working tree, with uncommitted and untracked files. */
  head?: string;
  only?: ('review' | 'pages')[];
  /** The folder for the report. Default: `.lookgate/out` in the repository. */
  out?: string;
  onProgress?: OnProgress;
}

async function renderChange(
  change: Change,
  config: Config,
  out: string,
  onProgress?: OnProgress,
): Promise<Outcome> {
  if (config.app === 'off') return noSite('the config says app: off');
  const paths = await Promise.all([change.listFiles('base'), change.listFiles('head')]);
  if (!mayHaveSite(paths.flat(), config)) return noSite(NO_PAGES);

  // The browser's modules take as long to load as git takes to write the files.
  const [base, head, { render }] = await Promise.all([
    change.checkout('base'),
    change.checkout('head'),
    import('./render.ts'),
  ]);
  const renamed = change.files.flatMap(({ path, oldPath }) => (oldPath ? [[path, oldPath]] : []));
  return render(
    { folders: { base, head }, renames: Object.fromEntries(renamed), config, out },
    onProgress,
  );
}

/** The gate: reviews a change and renders its pages. Throws a UsageError for bad input. */
export async function check(options: CheckOptions = {}): Promise<Report> {
  const { cwd = process.cwd(), base, head, only, onProgress } = options;
  const change = await openChange({ cwd, base, head });
  try {
    const rules = await loadRules(change.root);
    const config = await loadPolicy(change.root, rules);
    const out = options.out ? resolve(cwd, options.out) : resolve(change.root, DEFAULT_OUT);
    const review = async (): Promise<Outcome> => {
      const reading = await readReview({ change, config, rules });
      return reviewChange({ change, config, rules, reading, onProgress });
    };
    const steps: Step[] = [
      { id: 'review', run: review },
      { id: 'pages', run: () => renderChange(change, config, out, onProgress) },
    ];
    const chosen = steps.map((step): Step => {
      if (!only || only.some((id) => id === step.id)) return step;
      const coverage = {
        kind: 'step',
        subject: step.id,
        state: 'skipped',
        reason: 'left out by --only',
      } as const;
      return { id: step.id, run: async () => ({ findings: [], coverage: [coverage] }) };
    });
    return await runToReport(chosen, config, out, { ...change.commits, policy: WORKING_TREE });
  } finally {
    await change.close();
  }
}
