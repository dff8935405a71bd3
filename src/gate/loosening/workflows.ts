// The files that run the gate on GitHub. No change to them can be told to be harmless.

import { parse } from 'yaml';
import { type Change, type Side, touchedPaths } from '../../change/change.ts';
import { VENDORED_ACTION } from '../../config/places.ts';
import { count } from '../../output/plain.ts';
import { decode } from '../../review/lines.ts';
import { canonical } from '../policy/differences.ts';
import { firstChangedPlace, type Loosening } from './loosening.ts';

const WORKFLOW = /^\.github\/workflows\/[^/]+\.ya?ml$/i;
const OUR_NAME = /lookgate/i;

/** A workflow without its comments and layout. */
async function readMeaning(change: Change, side: Side, path: string): Promise<string | undefined> {
  const content = await change.readFile(side, path);
  if (!content) return undefined;
  const text = decode(content);
  try {
    return canonical(parse(text, { schema: 'failsafe', logLevel: 'error' }));
  } catch {
    return text;
  }
}

async function compareWorkflow(change: Change, path: string): Promise<Loosening[]> {
  const before = await readMeaning(change, 'base', path);
  const after = await readMeaning(change, 'head', path);
  const isOurs = [path, before, after].some((text = '') => OUR_NAME.test(text));
  if (!isOurs || before === after) return [];
  const fate = after === undefined ? 'is deleted' : 'changes';
  return [
    {
      subject: ['workflow', path],
      value: after,
      message: `The workflow ${path}, which runs or names Lookgate, ${before === undefined ? 'is new' : fate}`,
      place: await firstChangedPlace(change, path),
    },
  ];
}

/** One finding, as an update changes hundreds of files. */
function compareAction(change: Change): Loosening[] {
  const isInside = (path = ''): boolean => `${path}/`.startsWith(`${VENDORED_ACTION}/`);
  const files = change.files.filter(({ path, oldPath }) => isInside(path) || isInside(oldPath));
  if (files.length === 0) return [];
  return [
    {
      subject: ['action'],
      value: files.map(({ path, oldPath, kind, blobs }) => [path, oldPath, kind, blobs.head]),
      message: `Lookgate's own code in ${VENDORED_ACTION} changes, in ${count(files.length, 'file')}`,
    },
  ];
}

export async function findWorkflowChanges(change: Change): Promise<Loosening[]> {
  const loosenings = compareAction(change);
  for (const path of touchedPaths(change).filter((name) => WORKFLOW.test(name))) {
    loosenings.push(...(await compareWorkflow(change, path)));
  }
  return loosenings;
}
