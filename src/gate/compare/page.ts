// The one step of `compare`.

import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { createOutside } from '../../browser/outside.ts';
import { DESIGN_MISMATCH } from '../../checks/ids.ts';
import type { Config } from '../../config/schema.ts';
import { isFigmaUrl } from '../../design/figma/api.ts';
import { inspect } from '../../design/inspect.ts';
import {
  closeDesign,
  type Design,
  nameDesign,
  openDesign,
  servePage,
} from '../../design/source.ts';
import { createSettings } from '../../pages/settings.ts';
import { messageOf, UsageError } from '../../report/errors.ts';
import type { Outcome } from '../../report/schema.ts';
import { isInside } from '../../site/routes.ts';
import { failedDesign, openStudio, outcomeOfInspection } from '../design-outcome.ts';
import type { CompareOptions } from './options.ts';

async function saveJson(json: unknown, path: string): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${JSON.stringify(json, undefined, 2)}\n`);
  } catch (error) {
    const message = `Cannot write ${path} (${messageOf(error)}). Give --save another file.`;
    throw new UsageError('bad-save', message);
  }
}

export async function comparePage(
  options: CompareOptions & { cwd: string; out: string },
  config: Config,
): Promise<Outcome> {
  const { cwd, out, save, selector, designSelector, width } = options;
  if (save && !(isFigmaUrl(options.design) && /\.json$/i.test(save))) {
    const message = '--save keeps the JSON of a Figma link. Give a link, and a file named *.json.';
    throw new UsageError('bad-save', message);
  }
  const subject = `${nameDesign(options.page)} against ${nameDesign(options.design)}`;
  if (config.rules[DESIGN_MISMATCH] === 'off') {
    const message = `The config turns ${DESIGN_MISMATCH} off, so nothing would be reported. Give it a severity under rules.`;
    throw new UsageError('bad-config', message);
  }
  const settings = createSettings(config, {});
  const place = { folder: cwd, root: options.root && resolve(cwd, options.root) };
  if (
    place.root &&
    !URL.canParse(options.page) &&
    !isInside(place.root, resolve(cwd, options.page))
  ) {
    const message = `${options.page} is outside the web root ${place.root}. Give a --root that holds it.`;
    throw new UsageError('bad-target', message);
  }
  const { url, close } = await servePage(options.page, place);
  const studio = openStudio(settings, createOutside(config.network.block), { cdp: options.cdp });
  let design: Design | undefined;
  try {
    design = await openDesign(options.design, place, designSelector);
    if (save && design.kind === 'figma') await saveJson(design.json, resolve(cwd, save));
    const page = { side: 'head', url } as const;
    const inspection = await inspect(design, { page, selector, designSelector, width }, studio);
    const route = new URL(url).pathname;
    return await outcomeOfInspection(inspection, undefined, { subject, route, settings, out });
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return failedDesign(subject, error);
  } finally {
    await Promise.all([studio.pool.close(), close?.(), closeDesign(design)]);
  }
}
