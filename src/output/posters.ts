// What every format for people says about a Report's posters.

import type { PosterResult, Report } from '../report/schema.ts';

export interface PosterView {
  path: string;
  status: PosterResult['status'];
  /** Such as `partial success, 1080 × 1440 px`. Our own words. */
  summary: string;
  before?: string;
  image?: string;
}

const ORDER: PosterResult['status'][] = ['failed', 'partial_success', 'success'];

function summaryOf({ status, canvas, findings: ids }: PosterResult, report: Report): string {
  const own = report.findings.filter(({ id }) => ids.includes(id));
  const isOld = own.length > 0 && own.every((finding) => finding.status === 'existing');
  const isMended = report.fix?.outcomes.some(
    ({ id, state }) => state === 'fixed' && ids.includes(id),
  );
  const when = isMended ? ' without the fix' : '';
  const state = status.replace('_', ' ') + (isOld ? ' as before the change' : when);
  return canvas ? `${state}, ${canvas.width} × ${canvas.height} px` : state;
}

/** The worst first. */
export function posterViews(report: Report): PosterView[] {
  const views = (report.posters ?? []).map((poster) => ({
    path: poster.path,
    status: poster.status,
    summary: summaryOf(poster, report),
    before: poster.base?.image,
    image: poster.image,
  }));
  return views.sort((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
}

/** A poster's pictures, labelled where there are two to tell apart. */
export function picturesOfPoster({
  before,
  image,
}: Pick<PosterView, 'before' | 'image'>): { label: string; image: string }[] {
  return [
    ...(before ? [{ label: 'Before', image: before }] : []),
    ...(image ? [{ label: before ? 'After' : 'Poster', image }] : []),
  ];
}
