// One finding's card in report.html.

import type { Finding, View } from '../../report/schema.ts';
import {
  decidingViews,
  describeConditions,
  describeLocation,
  picturedViews,
  summariseViews,
} from '../finding-text.ts';
import { type FixDigest, provedFixOf, whyUnfixed } from '../fix.ts';
import { type Markup, markup } from '../markup.ts';
import { count } from '../plain.ts';
import { fact, facts, fold, percent, type Tone } from './parts.ts';
import type { Album } from './pictures.ts';

/** Up to this many views are spelled out in full by `summariseViews`. */
const FEW_VIEWS = 3;
const USUAL_WIDTHS = { from: 320, to: 1400 };
const LANDMARK_WIDTHS = [768, 1024];

function viewLabel(view: View): string {
  return view.route + describeConditions(view);
}

function figure(view: View & { image: string }, finding: Finding, album: Album): Markup {
  const sides = view.sides && markup` data-sides="${JSON.stringify(view.sides)}"`;
  const image = album.image(view.image, `Screenshot of ${view.route}: ${finding.message}`);
  return markup`<figure${sides}><figcaption>${viewLabel(view)}</figcaption>${image}</figure>`;
}

function viewList(views: View[]): Markup {
  const items = views.map((view) => {
    const selector = view.selector && markup` <code>${view.selector}</code>`;
    return markup`<li>${viewLabel(view)}${selector} <span class="muted">${view.status}</span></li>`;
  });
  return fold(`All ${views.length} views`, markup`<ul>${items}</ul>`);
}

/** Only a picture of what `Seen on` says in words. */
function widthBar(finding: Finding): Markup | false {
  const all = decidingViews(finding).flatMap(({ widths }) => widths);
  const ranges = [...new Map(all.map((range) => [range.join(), range])).values()];
  if (ranges.length === 0) return false;
  const first = ranges.reduce((least, [from]) => Math.min(least, from), USUAL_WIDTHS.from);
  const last = ranges.reduce((most, [, to]) => Math.max(most, to), USUAL_WIDTHS.to);
  const share = (pixels: number): string => percent(pixels / (last - first));
  const bars = ranges.map(
    ([from, to]) => markup`<i style="left:${share(from - first)};width:${share(to - from)}"></i>`,
  );
  const ticks = LANDMARK_WIDTHS.map(
    (width) => markup`<b style="left:${share(width - first)}">${width}</b>`,
  );
  return markup`<div class="widths" aria-hidden="true"><div>${bars}</div><p><span>${first}</span>${ticks}<span>${last} px</span></p></div>`;
}

function source({ location, code }: Finding): Markup | false {
  if (!location) return false;
  const lines = code?.lines.map((text, index) => {
    const number = code.line + index;
    const isOwn = number >= location.line && number <= location.endLine;
    return markup`<span data-line="${number}" class="${isOwn && 'own'}">${text}</span>`;
  });
  return markup`<div class="source"><p><code>${describeLocation(location)}</code></p>${lines && markup`<pre>${lines}</pre>`}</div>`;
}

export function findingCard(finding: Finding, tone: Tone, album: Album, fix?: FixDigest): Markup {
  const { id, rule, severity, status, location, views, advice } = finding;
  const [firstFigure, ...moreFigures] = picturedViews(finding).map((view) =>
    figure(view, finding, album),
  );
  const selector = views.find((view) => view.selector)?.selector;
  return markup`<article class="card finding ${tone}" data-id="${id}" data-status="${status}"
data-severity="${severity}" data-rule="${rule}" data-file="${location?.path}" data-line="${location?.line}">
<p class="tags"><label class="pick scripted"><input type="checkbox" aria-label="Select ${rule} ${id}"></label>
<span><span class="badge">${severity}</span> <code>${rule}</code></span> <code class="muted">${id}</code></p>
<h3>${finding.message}</h3>
${source(finding)}
${facts(
  fact('To fix', advice ? [advice] : []),
  fact('Proved fix', provedFixOf(finding)),
  fact('Not fixed', whyUnfixed(finding, fix)),
  fact('Element', selector ? [markup`<code>${selector}</code>`] : []),
  fact('Seen on', summariseViews(finding)),
)}
${widthBar(finding)}
${firstFigure}
${moreFigures.length > 0 && fold(count(moreFigures.length, 'more picture'), moreFigures)}
${views.length > FEW_VIEWS && viewList(views)}
</article>`;
}
