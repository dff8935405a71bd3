// A page that asks for no changed file gets the same bytes on the base, which need not be opened.

import type { Stage } from '../probe/stage.ts';
import { type Arrival, readArrival } from './arrival.ts';
import type { HeadProof, PageJob } from './job.ts';
import type { PageContext } from './page.ts';
import { firstWidth } from './sweep.ts';
import { type Circumstances, triage } from './triage.ts';
import { asksForScheme, proveAtAllWidths } from './unchanged.ts';

/** Gives nothing where both sides must be opened after all. */
export async function proveByHead(
  stage: Stage,
  job: PageJob,
  { isChanged, namesNoChange }: HeadProof,
  context: PageContext & Circumstances,
): Promise<{ arrival: Arrival; hasDarkStyles: boolean } | undefined> {
  const { tab } = stage.head;
  const { head: survey } = await stage.load(firstWidth(context.settings));
  const arrival = await readArrival(tab, survey);
  if (triage(job, { head: arrival, base: arrival }, context).action !== 'compare') return undefined;

  const asksForChange = (): boolean => tab.log.requests.some(isChanged);
  const proved = { arrival, hasDarkStyles: asksForScheme(survey) };
  // A script that reads the width while loading may send other screens to another page.
  if (namesNoChange && survey.widthReaders.length === 0)
    return asksForChange() ? undefined : proved;
  // What a worker asks for is not in the log.
  const isSameNow = async (): Promise<boolean> => !(await tab.call('isSealed')) && !asksForChange();
  const onLoad = { head: survey, base: survey };
  const { isUnchanged } = await proveAtAllWidths(stage, onLoad, context, isSameNow);
  return isUnchanged ? proved : undefined;
}
