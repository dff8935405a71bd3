import type { Config } from '../config/schema.ts';
import type { Coverage } from '../report/schema.ts';
import { findSite } from '../site/find.ts';
import { findRouteFile } from '../site/routes.ts';
import type { TargetPolicy } from './target-policy.ts';

const REASON = 'the target branch lists it, and the head neither lists nor has it';

/**
 * A listed page with no file fails. That must not befall a branch that is older than the page, or
 * one that removes it with its entry, which is a loosening and can be approved.
 */
export async function withoutAbsentPages(
  config: Config,
  { head }: TargetPolicy,
  headFolder: string,
): Promise<{ config: Config; skipped: Coverage[] }> {
  const listed = config.pages ?? [];
  const unlisted = listed.filter((route) => !head.config?.pages?.includes(route));
  if (unlisted.length === 0) return { config, skipped: [] };
  const dir = (await findSite(headFolder, config))?.dir ?? '';
  const absent = unlisted.filter(
    (route) => !findRouteFile(headFolder, dir, route.replace(/[?#].*/, '')),
  );
  const pages = listed.filter((route) => !absent.includes(route));
  return {
    config: { ...config, pages: pages.length > 0 ? pages : undefined },
    skipped: absent.map((subject) => ({ kind: 'page', subject, state: 'skipped', reason: REASON })),
  };
}
