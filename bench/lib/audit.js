// Holds a report's skipped pages against a report of the same change with every page checked.

import { isUnchanged } from '../../dist/report/reach.js';

const SKIPS_APP = /^(no changed file reaches the app|both sides build the same files)$/;

const skipsApp = ({ coverage }) => coverage.some(({ reason = '' }) => SKIPS_APP.test(reason));
const pagesIn = ({ coverage }) => coverage.filter(({ kind }) => kind === 'page');
const failedStepsIn = ({ coverage }) =>
  coverage
    .filter(({ kind, state }) => kind === 'step' && state === 'failed')
    .map(({ subject }) => subject);

export const unchangedRoutes = ({ coverage }) =>
  coverage.filter(isUnchanged).map(({ subject }) => subject);

export const skipsPages = (report) => skipsApp(report) || unchangedRoutes(report).length > 0;

export function auditSkips(report, full) {
  const listed = new Set(pagesIn(report).map(({ subject }) => subject));
  const opened = pagesIn(full).filter(({ state }) => state !== 'skipped');
  // An app that is skipped as a whole lists no pages.
  const unlisted = skipsApp(report) ? opened.filter(({ subject }) => !listed.has(subject)) : [];
  const skipped = [...unchangedRoutes(report), ...unlisted.map(({ subject }) => subject)];

  const checked = new Set(
    opened.filter(({ state }) => state === 'checked').map(({ subject }) => subject),
  );
  const failedSteps = failedStepsIn(full).filter((step) => !failedStepsIn(report).includes(step));
  const newOn = (route) =>
    full.findings.filter(({ views = [] }) =>
      views.some((view) => view.route === route && view.status === 'new'),
    );
  return {
    skipped,
    wrong: skipped
      .map((route) => ({ route, findings: newOn(route) }))
      .filter(({ findings }) => findings.length > 0),
    notCompared: [...skipped.filter((route) => !checked.has(route)), ...failedSteps],
  };
}
