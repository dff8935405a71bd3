import { escapePath } from 'tinyglobby';
import { touchedPaths } from '../../change/change.ts';
import type { Config } from '../../config/schema.ts';
import type { Scenario } from '../../contract/contract.ts';
import type { Coverage, Outcome, Shard } from '../../report/schema.ts';
import { mayHaveApp } from '../../site/apps.ts';
import { mayHaveSite } from '../../site/find.ts';
import { isHtmlFile } from '../../site/routes.ts';
import type { ChangeRun } from '../change-run.ts';
import { loadBaseConfig } from '../policy/base-config.ts';
import { missingFrom } from '../policy/differences.ts';
import { listedPosters } from '../poster-step/find.ts';
import { NO_PAGES, noSite } from '../render/no-site.ts';
import { listHunks } from '../render/sources.ts';

/** An HTML poster has one size, so it is not a page too. */
function withoutPosters(config: Config, posters: string[]): Config {
  if (posters.length === 0) return config;
  // A build copies these folders to the web root.
  const routes = posters.flatMap((path) => /(?:^|\/)(?:public|static)(\/.+)/.exec(path)?.[1] ?? []);
  return {
    ...config,
    ignore: [...config.ignore, ...posters.map((path) => escapePath(path))],
    ...(routes.length > 0 && { excludePages: [...(config.excludePages ?? []), ...routes] }),
  };
}

/** The config without the HTML posters. Undefined where there is surely nothing to render. */
export async function findSiteConfig(
  run: ChangeRun,
): Promise<{ config: Config; posters: Set<string> } | undefined> {
  const { change, target } = run;
  const files = (await Promise.all([change.listFiles('base'), change.listFiles('head')])).flat();
  // The change's own config cannot take an old page from the checks, but may say what a new file is.
  const added = change.files.filter(({ status }) => status === 'added').map(({ path }) => path);
  const listed = [
    ...listedPosters(run.config, files),
    ...listedPosters(target?.head.config, added),
  ];
  const posters = new Set(listed.filter(isHtmlFile));
  const paths = files.filter((path) => !posters.has(path));
  const config = withoutPosters(run.config, [...posters]);
  const isConfigured =
    config.app !== undefined || config.pages !== undefined || config.designs.length > 0;
  return isConfigured || mayHaveSite(paths) || mayHaveApp(paths) ? { config, posters } : undefined;
}

export async function renderChange(
  run: ChangeRun,
  contracts: Scenario[],
  allPages?: boolean,
  shard?: Shard,
): Promise<Outcome> {
  const { change, target, out, onProgress } = run;
  const site = await findSiteConfig(run);
  if (!site) return noSite(NO_PAGES);
  const { config, posters } = site;

  // The renderer's modules take as long to load as git takes to write the files.
  const [base, head, { render }] = await Promise.all([
    change.checkout('base'),
    change.checkout('head'),
    import('../render/render.ts'),
  ]);
  const renamed = change.files.flatMap(({ path, oldPath }) => (oldPath ? [[path, oldPath]] : []));
  const ownPages = target?.head.config?.pages ?? [];
  const outcome = await render(
    {
      folders: { base, head },
      commits: change.commits,
      userFolder: change.root,
      renames: Object.fromEntries(renamed),
      changedPaths: touchedPaths(change),
      changes: await listHunks(change),
      config,
      baseConfig: await loadBaseConfig(base, config),
      optionalPages: target && config.pages?.filter((route) => !ownPages.includes(route)),
      optionalDesigns: target && missingFrom(target.head.config?.designs ?? [], config.designs),
      contracts,
      allPages,
      shard,
      repair: run.repair,
      repairUntil: run.repairUntil,
      inventory: run.inventory,
      photograph: run.photograph,
      cdp: run.cdp,
      out,
    },
    onProgress,
  );
  const isPosterPage = ({ kind, subject }: Coverage): boolean =>
    kind === 'page' && posters.has(subject);
  return { ...outcome, coverage: outcome.coverage.filter((entry) => !isPosterPage(entry)) };
}
