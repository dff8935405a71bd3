// One crash is one blocker: what follows from it is listed, and does not block a second time.

import { isDeepStrictEqual } from 'node:util';
import { LOST_CONTENT } from '../checks/ids.ts';
import type { Finding, View } from '../report/schema.ts';
import type { Defect } from './defect.ts';

const CRASH = /^(page-error|console-error)$/;

const newViews = ({ views }: Finding): View[] => views.filter(({ status }) => status === 'new');

/** The error's own text, after the words with which its rule begins. */
const textOf = ({ message }: Finding): string => message.slice(message.indexOf(': ') + 2);

function followsFrom(effect: Finding, crash: Finding): boolean {
  const isOnItsPages = newViews(effect).every(({ route, variant }) =>
    newViews(crash).some((view) => view.route === route && view.variant === variant),
  );
  if (!isOnItsPages) return false;
  if (effect.rule === 'console-error')
    return crash.rule === 'page-error' && textOf(effect).includes(textOf(crash));
  const hasOwnLine = effect.location && !isDeepStrictEqual(effect.location, crash.location);
  return LOST_CONTENT.test(effect.rule) && !hasOwnLine;
}

export function softenConsequences(findings: Finding[]): Finding[] {
  const errors = findings.filter(
    ({ status, severity }) => status === 'new' && severity === 'error',
  );
  const crashes = errors.filter(({ rule }) => CRASH.test(rule));
  return findings.map((finding) => {
    const crash = errors.includes(finding) && crashes.find((one) => followsFrom(finding, one));
    if (!crash) return finding;
    const message = `${finding.message}. Only a warning, since the ${crash.rule} on the same page blocks for it`;
    return { ...finding, severity: 'warning', message };
  });
}

/** A defect gives way to one that stands for it, unless that is old and it is new itself. */
export function withoutRetold(defects: Defect[]): Defect[] {
  const tellers = defects.filter(({ standsFor }) => standsFor?.length);
  const isRetold = ({ route, group, status }: Defect): boolean =>
    tellers.some(
      (teller) =>
        teller.route === route &&
        teller.standsFor?.includes(group) &&
        (teller.status === 'new' || status === 'existing'),
    );
  return defects.filter((defect) => !isRetold(defect));
}
