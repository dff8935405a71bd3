import type { Finding, Report, View } from '../report/schema.ts';
import {
  type CoverageGroup,
  countByRule,
  type Digest,
  describeCommits,
  describeConditions,
  describeLocation,
  digestOf,
  type Gallery,
  picturedViews,
  summariseViews,
} from './digest.ts';
import { type FixDigest, type FixRow, provedFixOf, whyUnfixed } from './fix.ts';
import { REPORT_CSS } from './html-style.ts';
import { type Markup, markup } from './markup.ts';
import { count, relativeUrl } from './plain.ts';
import { type PosterView, picturesOfPoster, posterViews } from './posters.ts';

/** How the report folder tells our report.html from a user's. */
export const HTML_MARK = '<meta name="generator" content="Lookgate">';

const VERDICT_ICONS = {
  pass: 'M6 12.5l4 4 8-9',
  fail: 'M7 7l10 10M17 7L7 17',
  incomplete: 'M12 6v7M12 17.5v.5',
};

const POSTER_TONES = { success: 'pass', partial_success: 'incomplete', failed: 'fail' };

/** Up to this many views are spelled out in full by `summariseViews`. */
const FEW_VIEWS = 3;

type Tone = 'fail' | 'incomplete' | 'quiet';

function viewLabel(view: View): string {
  return view.route + describeConditions(view);
}

function figure(view: View & { image: string }, finding: Finding): Markup {
  const url = relativeUrl(view.image);
  return markup`<figure>
<a href="${url}"><img src="${url}" alt="Screenshot of ${view.route}: ${finding.message}"></a>
<figcaption>${viewLabel(view)}</figcaption>
</figure>`;
}

function fold(summary: string, content: Markup | Markup[]): Markup {
  return markup`<details><summary>${summary}</summary>${content}</details>`;
}

function viewList(views: View[]): Markup {
  const items = views.map((view) => {
    const selector = view.selector && markup` <code>${view.selector}</code>`;
    return markup`<li>${viewLabel(view)}${selector} <span class="muted">${view.status}</span></li>`;
  });
  return fold(`All ${views.length} views`, markup`<ul>${items}</ul>`);
}

function fact(term: string, values: (Markup | string)[]): Markup | false {
  const rows = values.map((value) => markup`<div>${value}</div>`);
  return values.length > 0 && markup`<dt>${term}</dt><dd>${rows}</dd>`;
}

function card(finding: Finding, tone: Tone, fix?: FixDigest): Markup {
  const { location, views, advice } = finding;
  const [firstFigure, ...moreFigures] = picturedViews(finding).map((view) => figure(view, finding));
  const selector = views.find((view) => view.selector)?.selector;
  return markup`<article class="card ${tone}">
<p class="tags"><span class="badge">${finding.severity}</span> <code>${finding.rule}</code>
<code class="muted">${finding.id}</code></p>
<h3>${finding.message}</h3>
<dl>
${fact('Code', location ? [markup`<code>${describeLocation(location)}</code>`] : [])}
${fact('Seen on', summariseViews(finding))}
${fact('Element', selector ? [markup`<code>${selector}</code>`] : [])}
${fact('To fix', advice ? [advice] : [])}
${fact('Proved fix', provedFixOf(finding))}
${fact('Not fixed', whyUnfixed(finding, fix))}
</dl>
${firstFigure}
${moreFigures.length > 0 && fold(count(moreFigures.length, 'more picture'), moreFigures)}
${views.length > FEW_VIEWS && viewList(views)}
</article>`;
}

function section(heading: string, content: Markup[]): Markup | false {
  return content.length > 0 && markup`<section><h2>${heading}</h2>${content}</section>`;
}

function foldedFindings(findings: Finding[]): Markup[] {
  const cards = findings.map((finding) => card(finding, 'quiet'));
  return cards.length > 0 ? [fold(countByRule(findings), cards)] : [];
}

function subjectList(subjects: string[]): Markup {
  const items = subjects.map((subject) => markup`<li><code>${subject}</code></li>`);
  return markup`<ul class="subjects">${items}</ul>`;
}

function reasonCard({ reason, subjects }: CoverageGroup, tone: Tone): Markup {
  const list = subjectList(subjects);
  const shown = subjects.length > 12 ? fold(`Show all ${subjects.length}`, list) : list;
  return markup`<div class="card ${tone}"><p class="reason">${reason}</p>${shown}</div>`;
}

function labelledFigures(pictures: Gallery['pictures']): Markup[] {
  return pictures.map(({ label, image }) => {
    const url = relativeUrl(image);
    return markup`<figure><figcaption>${label}</figcaption><a href="${url}"><img src="${url}" alt="${label}"></a></figure>`;
  });
}

function galleryCard({ subject, pictures }: Gallery): Markup {
  return markup`<div class="card quiet"><h3>${subject}</h3><div class="gallery">${labelledFigures(pictures)}</div></div>`;
}

function posterCard(poster: PosterView): Markup {
  return markup`<div class="card ${POSTER_TONES[poster.status]}">
<p class="tags"><code>${poster.path}</code> <span class="badge plain">${poster.summary}</span></p>
<div class="poster">${labelledFigures(picturesOfPoster(poster))}</div>
</div>`;
}

function fixedCard({ finding, text, places, pictures }: FixRow): Markup {
  const code = places.map((place) => markup`<code>${place}</code>`);
  return markup`<article class="card pass">
<p class="tags"><span class="badge">fixed</span> <code>${finding.rule}</code>
<code class="muted">${finding.id}</code></p>
<h3>${finding.message}</h3>
<dl>${fact('Fix', [text])}${fact('Code', code)}</dl>
${pictures.length > 0 && markup`<div class="poster">${labelledFigures(pictures)}</div>`}
</article>`;
}

function takingSteps(next: FixDigest['next']): Markup[] {
  if (!next) return [];
  const commands = next.commands.map((command) => markup`<p><code>${command}</code></p>`);
  return [markup`<p>${next.text}</p>`, ...commands];
}

function checkedList({ coverage }: Report): Markup[] {
  const checked = coverage.filter((entry) => entry.state === 'checked');
  const subjects = [...new Set(checked.map((entry) => entry.subject))];
  return subjects.length > 0 ? [fold(`Show all ${subjects.length}`, subjectList(subjects))] : [];
}

/** Our own sentences mark code with backticks. */
function nextStep(step: string): Markup {
  const parts = step.split('`');
  const content = parts.map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
  return markup`<p>${content}</p>`;
}

function header(report: Report, digest: Digest): Markup {
  return markup`<header class="${digest.verdict}">
<p class="brand">Lookgate report</p>
<div class="verdict">
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${VERDICT_ICONS[digest.verdict]}"/></svg>
<div><h1>${digest.title}</h1><p class="summary">${digest.summary}</p></div>
</div>
<p class="muted">${digest.tally} ${describeCommits(report)}</p>
</header>`;
}

/** One page with no script and no outside request. Its pictures lie beside it, in images/. */
export function formatHtml(report: Report): string {
  const digest = digestOf(report);
  const cards = (findings: Finding[], tone: Tone) =>
    findings.map((finding) => card(finding, tone, digest.fix));
  const reasons = (groups: CoverageGroup[], tone: Tone) =>
    groups.map((group) => reasonCard(group, tone));
  const sections = [
    section('Fixed', (digest.fix?.fixed ?? []).map(fixedCard)),
    section('Problems to fix', cards(digest.blocking, 'fail')),
    section('Could not be checked', reasons(digest.failed, 'incomplete')),
    section('What to do', [...takingSteps(digest.fix?.next), ...digest.nextSteps.map(nextStep)]),
    section('Warnings', cards(digest.warnings, 'incomplete')),
    section('Posters', posterViews(report).map(posterCard)),
    section('Existing problems, not blocking', foldedFindings(digest.existing)),
    section('Dismissed', foldedFindings(digest.dismissed)),
    section('Designs', digest.galleries.map(galleryCard)),
    section('Notes', reasons(digest.notes, 'quiet')),
    section('Skipped', reasons(digest.skipped, 'quiet')),
    section('Checked', checkedList(report)),
  ];
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${{ html: HTML_MARK }}
<meta http-equiv="Content-Security-Policy" content="script-src 'none'; base-uri 'none'">
<link rel="icon" href="data:,">
<title>${digest.title}: ${digest.summary} · Lookgate</title>
<style>${{ html: REPORT_CSS }}</style>
</head>
<body>
${header(report, digest)}
<main>${sections}</main>
</body>
</html>
`.html;
}
