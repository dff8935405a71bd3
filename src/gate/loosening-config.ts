import type { Config } from '../config/schema.ts';
import { isSame, type Loosening } from './loosening.ts';
import type { TargetPolicy } from './target-policy.ts';

export function findConfigLoosenings({ base, head }: TargetPolicy): Loosening[] {
  const [before, after, file] = [base.config, head.config, head.configFile];
  if (!before || !after) return [];
  const keys = Object.keys({ ...before, ...after }) as (keyof Config)[];
  return keys
    .filter((key) => !isSame(before[key], after[key]))
    .map((key) => ({
      subject: ['config', key],
      value: after[key],
      message: `The config changes ${key}`,
      place: file && { path: file.path, line: file.lineOf([key]) },
    }));
}
