// The config's designs in the gate: each against its page on the head, and on the base to tell what is old.

import { posix } from 'node:path';
import { DESIGN_MISMATCH } from '../../checks/ids.ts';
import type { DesignConfig } from '../../config/designs.ts';
import { CONFIG_FILES } from '../../config/places.ts';
import { isFigmaUrl } from '../../design/figma/api.ts';
import { type Inspection, inspect, type Studio } from '../../design/inspect.ts';
import { closeDesign, nameDesign, openDesign } from '../../design/source.ts';
import { createSettings } from '../../pages/settings.ts';
import { isUnchanged } from '../../report/reach.ts';
import type { Coverage, Outcome } from '../../report/schema.ts';
import { inAnotherShard, isInAnotherShard } from '../../report/shard.ts';
import type { App } from '../../site/app.ts';
import { identityOf, routeAt } from '../../site/route-kinds.ts';
import { foldersAround, isFile, isHtmlFile, isUnder } from '../../site/routes.ts';
import { failedDesign, openStudio, outcomeOfInspection } from '../design-outcome.ts';
import { isSame } from '../policy/differences.ts';
import type { Sides } from './app-coverage.ts';
import { stepOf } from './failures.ts';
import { NO_PAGES } from './no-site.ts';
import { rooted, visitOptionsOf } from './plan.ts';
import type { RenderRequest } from './request.ts';
import type { OpenSide, SideContext } from './side.ts';
import { withBasePath } from './side.ts';

const UNTOUCHED = 'the change touches neither the page nor its design';
const NO_TOKEN =
  'the job that renders holds no Figma token. Save the design with lookgate compare <link> <page> --save FILE.json, commit that file, and name it under designs';

function subjectOf({ app, route, design, selector, designSelector, width }: DesignConfig): string {
  const page = [app ? `${app}:${route}` : route, selector, width && `at ${width} px`];
  return [...page, 'against', nameDesign(design), designSelector].filter(Boolean).join(' ');
}

const skipped = (subject: string, reason: string): Coverage => ({
  kind: 'design',
  subject,
  state: 'skipped',
  reason,
});

function designsIn({ config }: RenderRequest): DesignConfig[] {
  return config.rules[DESIGN_MISMATCH] === 'off' ? [] : config.designs;
}

/** Gives each design to the app that it names, and the others to the first. */
export function assignDesigns(request: RenderRequest, apps: App[]): Map<App, DesignConfig[]> {
  const ownerOf = ({ app }: DesignConfig): App | undefined =>
    app ? apps.find(({ name, root }) => name === app || root === app) : apps[0];
  return new Map(
    apps.map((app) => [app, designsIn(request).filter((one) => ownerOf(one) === app)]),
  );
}

/** An HTML design has its styles and pictures beside it. An edit of the config may add the entry. */
export function isDesignChanged(
  { design }: DesignConfig,
  { changedPaths }: RenderRequest,
): boolean {
  const file = posix.normalize(design);
  const [folder = ''] = foldersAround(file);
  return changedPaths.some(
    (path) =>
      CONFIG_FILES.includes(path) || path === file || (isHtmlFile(file) && isUnder(folder, path)),
  );
}

function routeOn({ app, basePath }: OpenSide, { route }: DesignConfig): string {
  const own = rooted(route);
  return app.isPlain ? own : withBasePath(basePath, own);
}

const isAppSkipped = ({ kind, subject, state, reason }: Coverage, app: App): boolean =>
  kind === 'step' && subject === stepOf(app) && state === 'skipped' && reason !== NO_PAGES;

function isPageUntouched(route: string, app: App, coverage: Coverage[]): boolean {
  const isThePage = ({ subject }: Coverage): boolean => identityOf(subject) === identityOf(route);
  return coverage.some((told) => isAppSkipped(told, app) || (isUnchanged(told) && isThePage(told)));
}

/** A design goes with its page. */
function isForeign(route: string, coverage: Coverage[]): boolean {
  return coverage.some(
    (told) => isInAnotherShard(told) && identityOf(told.subject) === identityOf(route),
  );
}

async function inspectOn(
  side: 'head' | 'base',
  open: OpenSide,
  entry: DesignConfig,
  request: RenderRequest,
  studio: Studio,
): Promise<Inspection> {
  // A page that was true to the old design has a new mismatch when the design changes.
  const { folders } = request;
  const folder = isFile(folders[side], entry.design) ? folders[side] : folders.head;
  const place = { folder, root: folder, isConfined: true };
  const design = await openDesign(entry.design, place, entry.designSelector);
  try {
    const route = routeOn(open, entry);
    const { isAnonymous } = visitOptionsOf(route, open, request);
    const page = { side, url: new URL(open.running.origin + route).href, isAnonymous };
    const inspection = await inspect(design, { ...entry, page }, studio);
    const end = routeAt(new URL(inspection.page.url));
    if (identityOf(end) === identityOf(route)) return inspection;
    throw new Error(`the page leads to ${end}. Name that route, or log in with setup`);
  } finally {
    await closeDesign(design);
  }
}

async function checkDesign(
  entry: DesignConfig,
  { head, base }: Sides,
  request: RenderRequest,
  studio: Studio,
): Promise<Outcome> {
  const subject = subjectOf(entry);
  try {
    if (isFigmaUrl(entry.design) && !process.env.FIGMA_TOKEN) throw new Error(NO_TOKEN);
    const now = await inspectOn('head', head, entry, request, studio);
    // A base that lacks the page or the element excuses nothing.
    const before =
      base && now.mismatches.length > 0
        ? await inspectOn('base', base, entry, request, studio).catch(() => undefined)
        : undefined;
    const settings = createSettings(request.config, {});
    const route = routeOn(head, entry);
    return await outcomeOfInspection(now, before, { subject, route, settings, out: request.out });
  } catch (error) {
    if (!request.optionalDesigns?.some((other) => isSame(other, entry))) {
      return failedDesign(subject, error);
    }
    return { findings: [], coverage: [skipped(subject, 'this branch does not have it')] };
  }
}

/** Adds the app's designs to `pages`, without those whose page and design are both unchanged. */
export async function withDesigns(
  pages: Outcome,
  sides: Sides,
  { request, outside, designs = [] }: SideContext,
): Promise<Outcome> {
  const { head, base } = sides;
  const due = designs.filter(
    (entry) =>
      isDesignChanged(entry, request) ||
      !isPageUntouched(routeOn(head, entry), head.app, pages.coverage),
  );
  if (due.length === 0) return pages;
  const access = { head: head.access, base: base?.access };
  const studio = openStudio(createSettings(request.config, {}), outside, {
    access,
    cdp: request.cdp,
  });
  const outcomes = [pages];
  try {
    for (const entry of due) {
      outcomes.push(
        isForeign(routeOn(head, entry), pages.coverage)
          ? { findings: [], coverage: [inAnotherShard('design', subjectOf(entry))] }
          : await checkDesign(entry, sides, request, studio),
      );
    }
  } finally {
    await studio.pool.close();
  }
  return {
    ...pages,
    findings: outcomes.flatMap(({ findings }) => findings),
    coverage: outcomes.flatMap(({ coverage }) => coverage),
  };
}

/** Coverage for each design that was not compared. `outcomes` are those of the apps. */
export function listUncompared(
  request: RenderRequest,
  owners: Map<App, DesignConfig[]>,
  outcomes: Map<App, Outcome>,
): Coverage[] {
  return designsIn(request).flatMap((entry): Coverage[] => {
    const subject = subjectOf(entry);
    const [app] = [...owners].find(([, own]) => own.includes(entry)) ?? [];
    const coverage = (app && outcomes.get(app)?.coverage) ?? [];
    if (coverage.some((told) => told.kind === 'design' && told.subject === subject)) return [];
    if (!app) {
      const cause = entry.app ? `no app is named ${entry.app}` : 'no site was found';
      return failedDesign(subject, `${cause}. Correct app in .lookgate/config.yml`).coverage;
    }
    const isSound = coverage.some((told) => isUnchanged(told) || isAppSkipped(told, app));
    if (isSound && !isDesignChanged(entry, request)) {
      return [skipped(subject, UNTOUCHED)];
    }
    return failedDesign(subject, 'its app was not rendered. Repair that first').coverage;
  });
}
