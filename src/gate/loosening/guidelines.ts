import { type Change, touchedPaths } from '../../change/change.ts';
import { count, shorten } from '../../output/plain.ts';
import {
  type Guideline,
  isGuidelineFile,
  loadCommittedGuidelines,
} from '../../review/context/guidelines.ts';
import { wideningGlobs } from '../policy/differences.ts';
import type { TargetPolicy } from '../policy/target.ts';
import { firstChangedPlace, type Loosening } from './loosening.ts';

const LIST_NUMBER = /^\s*\d+[.)]\s/gm;
const LAYOUT = /[\s*_`#>|+-]/g;
const MAX_QUOTE_CHARACTERS = 120;

/** The same however the text is wrapped, numbered or emphasised. */
function wordingOf(text: string): string {
  return text.replace(LIST_NUMBER, '').replace(LAYOUT, '');
}

function coversAllOf({ scope: before }: Guideline, { scope: after }: Guideline): boolean {
  if (after.globs.length === 0) return before.folder.startsWith(after.folder);
  if (before.globs.length === 0 || before.folder !== after.folder) return false;
  return wideningGlobs(after.globs, before.globs).length === 0;
}

/** Lines that no longer apply to all the files that they did. They may move to another guideline. */
export async function findGuidelineLoosenings(
  change: Change,
  { config }: TargetPolicy,
): Promise<Loosening[]> {
  if (!touchedPaths(change).some(isGuidelineFile)) return [];
  const [base, head] = await Promise.all([
    loadCommittedGuidelines(change, 'base'),
    loadCommittedGuidelines(change, 'head'),
  ]);
  const loosenings: Loosening[] = [];
  for (const before of base) {
    const { source } = before;
    const heirs = head.filter(
      (after) => coversAllOf(before, after) && config.rules[after.source] === config.rules[source],
    );
    const kept = heirs.map(({ text }) => wordingOf(text)).join('\n');
    const lost = before.text.split('\n').filter((line) => !kept.includes(wordingOf(line)));
    if (lost[0] === undefined) continue;
    const after = head.find((guideline) => guideline.source === source);
    const quote = shorten(lost[0].trim(), MAX_QUOTE_CHARACTERS);
    loosenings.push({
      subject: ['guideline', source],
      value: [lost.map(wordingOf), after?.scope, after && wordingOf(after.text)],
      message: `The guideline file ${source} loses, rewords or narrows ${count(lost.length, 'line')}: "${quote}"`,
      place: await firstChangedPlace(change, source),
    });
  }
  return loosenings;
}
