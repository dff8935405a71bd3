import type { Scenario } from '../contract/contract.ts';
import type { Outcome } from '../report/schema.ts';
import { mayHaveApp } from '../site/apps.ts';
import { mayHaveSite } from '../site/find.ts';
import { loadBaseConfig } from './base-config.ts';
import type { ChangeRun } from './change-run.ts';
import { missingFrom } from './loosening.ts';
import { NO_PAGES, noSite } from './no-site.ts';
import { listHunks } from './sources.ts';

/** Hands a change to the renderer, unless it surely has nothing to render. */
export async function renderChange(
  run: ChangeRun,
  contracts: Scenario[],
  allPages?: boolean,
): Promise<Outcome> {
  const { change, config, target, out, onProgress } = run;
  const paths = (await Promise.all([change.listFiles('base'), change.listFiles('head')])).flat();
  const isConfigured =
    config.app !== undefined || config.pages !== undefined || config.designs.length > 0;
  if (!isConfigured && !mayHaveSite(paths) && !mayHaveApp(paths)) return noSite(NO_PAGES);

  // The browser's modules take as long to load as git takes to write the files.
  const [base, head, { render }] = await Promise.all([
    change.checkout('base'),
    change.checkout('head'),
    import('./render/render.ts'),
  ]);
  const renamed = change.files.flatMap(({ path, oldPath }) => (oldPath ? [[path, oldPath]] : []));
  const ownPages = target?.head.config?.pages ?? [];
  return render(
    {
      folders: { base, head },
      commits: change.commits,
      userFolder: change.root,
      renames: Object.fromEntries(renamed),
      changedPaths: change.files.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path)),
      changes: await listHunks(change),
      config,
      baseConfig: await loadBaseConfig(base, config),
      optionalPages: target && config.pages?.filter((route) => !ownPages.includes(route)),
      optionalDesigns: target && missingFrom(target.head.config?.designs ?? [], config.designs),
      contracts,
      allPages,
      out,
    },
    onProgress,
  );
}
