// Keeps what each page showed while it was checked, so that a fix can be held against it.

import { gunzipSync, gzipSync } from 'node:zlib';
import { z } from 'zod';
import type { TabPool } from '../browser/pool.ts';
import type { State } from '../probe/stage.ts';
import type { Finding } from '../report/schema.ts';
import {
  fileNameOf,
  listInventory,
  MAX_INVENTORY_BYTES,
  readInventoryFile,
  writeInventoryFile,
} from './inventory-files.ts';
import { itemSchema, listItems } from './inventory-items.ts';
import type { InventoryRequest } from './inventory-photos.ts';
import { takePhotos } from './inventory-photos.ts';
import type { PageJob } from './job.ts';
import type { Stop } from './observer.ts';
import type { Settings } from './settings.ts';

const samplesSchema = z.array(z.object({ width: z.int(), items: z.array(itemSchema) }));

const sheetSchema = z.object({
  version: z.literal(1),
  app: z.string(),
  route: z.string(),
  variant: z.string().optional(),
  state: z.string().optional(),
  /** By ascending width. */
  head: samplesSchema,
  /** Stands in for a run that finds the page to be as on the base, and so does not check it. */
  base: samplesSchema,
});

/** One page in one variant and state. */
export type Sheet = z.infer<typeof sheetSchema>;
export type Sample = Sheet['head'][number];

export interface Inventory {
  note(page: { route: string; variant?: string; state?: State }, stops: Stop[]): Promise<void>;
  /** In tabs of its own, since those that blame has used still show its experiments. */
  photograph(findings: Finding[], jobs: PageJob[], openPool: () => TabPool): Promise<void>;
}

export function createInventory(
  request: InventoryRequest,
  out: string,
  settings: Settings,
): Inventory {
  const { app } = request;
  const masks = settings.config.mask;
  const states = new Map<string, State>();
  return {
    async note({ route, variant, state }, stops) {
      if (state) states.set(JSON.stringify([route, state.name, state.width]), state);
      const sheet: Sheet = {
        version: 1,
        app,
        route,
        variant,
        state: state?.name,
        head: stops.map(({ width, head, sightings }) => ({
          width,
          items: listItems(head, masks, sightings),
        })),
        base: stops.flatMap(({ width, base }) =>
          base ? { width, items: listItems(base, masks) } : [],
        ),
      };
      const name = fileNameOf([app, route, variant, state?.name, state?.width], 'gz');
      await writeInventoryFile(out, name, gzipSync(JSON.stringify(sheet)));
    },
    photograph: (findings, jobs, openPool) =>
      takePhotos(findings, {
        ...request,
        out,
        settings,
        openPool,
        jobs,
        stateOf: ({ route, state }, width) => states.get(JSON.stringify([route, state, width])),
      }),
  };
}

/** A page has the same name in every run. */
export async function listSheets(out: string): Promise<string[]> {
  return (await listInventory(out)).filter((name) => name.endsWith('.gz'));
}

/** Throws for one that is damaged. */
export async function readSheet(out: string, name: string): Promise<Sheet> {
  const packed = (await readInventoryFile(out, name)) ?? '';
  const json = gunzipSync(packed, { maxOutputLength: MAX_INVENTORY_BYTES });
  return sheetSchema.parse(JSON.parse(json.toString()));
}
