import type { Location } from '../../report/schema.ts';
import { tellingLines } from './telling-lines.ts';

export function findCompilerError(
  log: string,
  _checkout: string,
  _root: string,
): { message: string; location?: Location } {
  return { message: tellingLines(log) };
}
