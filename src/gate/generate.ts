import type { Config } from '../config/schema.ts';
import { openModel } from '../model/client.ts';
import { findEndpointProblem, hasModel, modelSettings } from '../model/settings.ts';
import type { Craft } from '../poster/generate/craft.ts';
import type { Setting } from '../poster/generate/poster.ts';
import { UsageError } from '../report/errors.ts';
import type { OnProgress, Outcome, Report } from '../report/schema.ts';
import { loadProject } from './project.ts';
import { runToReport } from './run.ts';
import { scan } from './scan.ts';

export interface GenerateOptions {
  /** What to make, in words. Its prices and quoted words must show in the result. */
  brief: string;
  /** Default: `poster`. */
  kind?: 'poster' | 'page';
  /** Has the model look at the result once. Its remarks are warnings. */
  vision?: boolean;
  cwd?: string;
  /** The folder for the report, with the result in `generated/`. Default: `.lookgate/out`. */
  out?: string;
  onProgress?: OnProgress;
}

const MAX_BRIEF_CHARACTERS = 10_000;

function findMistake({ brief, kind = 'poster', vision }: GenerateOptions, config: Config) {
  if (brief.trim() === '' || brief.length > MAX_BRIEF_CHARACTERS) {
    return `Give a brief that says what to make, in up to ${MAX_BRIEF_CHARACTERS} characters.`;
  }
  if (kind !== 'poster' && kind !== 'page') return `The kind must be poster or page, not ${kind}.`;
  if (!hasModel(config)) {
    return 'generate needs a model. Set LOOKGATE_MODEL, and OPENAI_API_KEY or OPENAI_BASE_URL, or set model.command in .lookgate/config.yml.';
  }
  if (!modelSettings(config).command) return findEndpointProblem();
  return vision
    ? 'model.command takes no pictures. Leave --vision out, or set model.name.'
    : undefined;
}

async function craftFor({ brief, kind }: GenerateOptions, setting: Setting): Promise<Craft> {
  const { cwd, config, studio } = setting;
  if (kind === 'page') {
    const { pageCraft } = await import('../poster/generate/page.ts');
    return pageCraft(brief, studio, (file, out) =>
      scan({ targets: [file], cwd, out, offline: true }),
    );
  }
  const { posterCraft } = await import('../poster/generate/poster.ts');
  return posterCraft(brief, setting, (run, out) =>
    runToReport([{ id: 'posters', run }], config, out),
  );
}

/** Has the model write a poster or a page until it passes. Throws a UsageError for bad input. */
export async function generate(options: GenerateOptions): Promise<Report> {
  const { brief, vision = false, onProgress } = options;
  const { cwd, root: projectRoot, config, out } = await loadProject(options);
  const mistake = findMistake(options, config);
  if (mistake) throw new UsageError('bad-generate', mistake);
  // Only now, so that the library loads without the browser's modules.
  const { ensureBrowser } = await import('../browser/install.ts');
  const { openStudio } = await import('../poster/studio.ts');
  const { produce } = await import('../poster/generate/produce.ts');
  const settings = modelSettings(config);
  const studio = openStudio();
  const model = openModel(settings);

  async function run(): Promise<Outcome> {
    // Before the model is paid for what could not be checked.
    await ensureBrowser();
    const craft = await craftFor(options, { cwd, projectRoot, config, studio });
    const job = { brief, craft, model, settings, vision, out, projectRoot, onProgress };
    return { ...(await produce(job)), usage: model.usage() };
  }

  try {
    // Advisory mode is for merges. Here it would exit 0 with nothing made.
    return await runToReport([{ id: 'generate', run }], { ...config, mode: 'gate' }, out);
  } finally {
    model.close();
    await studio.close();
  }
}
