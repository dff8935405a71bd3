import { follow } from '../../browser/actions.ts';
import { createOutside } from '../../browser/outside.ts';
import { createTabPool } from '../../browser/pool.ts';
import { actionSchema } from '../../contract/format.ts';
import { conditionsOf, createSettings } from '../../pages/settings.ts';
import type { Inspection, InspectOptions } from './inspection.ts';
import { savePicture } from './picture.ts';
import { openPlace, type Setting } from './place.ts';

export async function visit(
  options: InspectOptions,
  project: Omit<Setting, 'outside'>,
): Promise<Inspection> {
  const { config, out } = project;
  const outside = createOutside(config.network.block);
  const place = await openPlace(options, { ...project, outside });
  const pool = createTabPool({
    ...conditionsOf(config),
    outside,
    timeoutMs: config.pageTimeout * 1000,
  });
  const viewport = createSettings(config, options).sizeAt(options.width ?? 1280);
  try {
    return await pool.use('head', {}, async (tab) => {
      const { url } = await tab.load(place.url, new URL(place.url).pathname, viewport);
      await follow(tab, { actions: actionSchema.array().parse(options.actions ?? []) });
      return {
        url,
        title: await tab.page.title(),
        status: tab.status,
        viewport,
        page: viewport,
        elements: [],
        unmatched: [],
        failedRequests: [],
        leftOut: ['elements and requests'],
        console: tab.log.problems.map(({ message }) => ({ level: 'error', text: message })),
        picture: await savePicture(await tab.capture(), out),
      };
    });
  } finally {
    await Promise.all([pool.close(), place.close()]);
  }
}
