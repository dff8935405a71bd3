import type { Finding, Report } from '../report/schema.ts';
import { type Digest, describeCommits, digestOf } from './digest.ts';
import { countByRule } from './finding-text.ts';
import {
  contractCard,
  coverageCards,
  designCard,
  fixedCard,
  nextSteps,
  posterCard,
  reasonCard,
} from './html/cards.ts';
import { controls, DIALOGS } from './html/controls.ts';
import { findingCard } from './html/finding.ts';
import { runGraph } from './html/graph.ts';
import { fold, type Tone } from './html/parts.ts';
import { type Album, createAlbum } from './html/pictures.ts';
import { reportScript } from './html/script.ts';
import { REPORT_CSS } from './html/style.ts';
import { WIDGET_CSS } from './html/widget-style.ts';
import { type Markup, markup } from './markup.ts';
import { posterViews } from './posters.ts';

/** How the report folder tells our report.html from a user's. */
export const HTML_MARK = '<meta name="generator" content="Lookgate">';

const VERDICT_ICONS = {
  pass: 'M6 12.5l4 4 8-9',
  fail: 'M7 7l10 10M17 7L7 17',
  incomplete: 'M12 6v7M12 17.5v.5',
};

interface Section {
  id: string;
  heading: string;
  content: Markup[];
  /** Present where it lists findings, which the filters act on. */
  findings?: Finding[];
}

/** In the order of the page, which is also the order in which pictures get room. */
function sectionsOf(report: Report, digest: Digest, album: Album): Section[] {
  const plain = (id: string, heading: string, content: Markup[]): Section => ({
    id,
    heading,
    content,
  });
  const listed = (id: string, heading: string, findings: Finding[], tone: Tone): Section => {
    const cards = findings.map((finding) => findingCard(finding, tone, album, digest.fix));
    const isFolded = tone === 'quiet' && cards.length > 0;
    const content = isFolded ? [fold(countByRule(findings), cards)] : cards;
    return { id, heading, content, findings };
  };
  const fixed = (digest.fix?.fixed ?? []).map((row) => fixedCard(row, album));
  const failed = digest.failed.map((group) => reasonCard(group, 'incomplete'));
  const posters = (): Markup[] => posterViews(report).map((view) => posterCard(view, album));
  const designs = (): Markup[] => digest.galleries.map((design) => designCard(design, album));
  return [
    plain('fixed', 'Fixed', fixed),
    plain('unchecked', 'Could not be checked', failed),
    listed('problems', 'Problems to fix', digest.blocking, 'fail'),
    listed('warnings', 'Warnings', digest.warnings, 'incomplete'),
    listed('existing', 'Existing problems, not blocking', digest.existing, 'quiet'),
    listed('dismissed', 'Dismissed', digest.dismissed, 'quiet'),
    plain('next', 'What to do', nextSteps(digest)),
    plain('posters', 'Posters', posters()),
    plain('contracts', 'Contracts', (report.contracts ?? []).map(contractCard)),
    plain('designs', 'Designs', designs()),
    plain('run', 'The run', runGraph(report, digest)),
    plain('coverage', 'Coverage', coverageCards(report, digest)),
  ].filter(({ content }) => content.length > 0);
}

function header(report: Report, digest: Digest, sections: Section[]): Markup {
  const links = sections.map(
    ({ id, heading, findings }, index) =>
      markup`${index > 0 && '\u00a0 · \u00a0'}<a href="#${id}">${heading}${findings && markup` <b>${findings.length}</b>`}</a>`,
  );
  return markup`<header class="${digest.verdict}">
<p class="brand">Lookgate report</p>
<div class="verdict">
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${VERDICT_ICONS[digest.verdict]}"/></svg>
<div><h1>${digest.title}</h1><p class="summary">${digest.summary}</p></div>
</div>
<p class="muted">${digest.tally} ${describeCommits(report)}</p>
<nav aria-label="Sections">${links}</nav>
</header>`;
}

function body(report: Report, sections: Section[]): Markup[] {
  const firstList = sections.find(({ findings }) => findings);
  const all = sections.flatMap(({ findings = [] }) => findings);
  return sections.map((section) => {
    const { id, heading, content, findings } = section;
    return markup`${section === firstList && controls(all, report)}
<section id="${id}" class="${findings && 'findings'}"><h2>${heading}</h2>${content}</section>`;
  });
}

/** One page that asks nothing of the network. `pictures` are embedded, by their paths in the report. */
export function formatHtml(report: Report, pictures: Map<string, Buffer> = new Map()): string {
  const digest = digestOf(report);
  const album = createAlbum(pictures);
  const sections = sectionsOf(report, digest, album);
  const script = reportScript();
  // No rule for pictures: as a file or in a sandbox, the page has no origin that `'self'` could name.
  const policy = `script-src ${script.source}; connect-src 'none'; object-src 'none'; base-uri 'none'; form-action 'none'`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${{ html: HTML_MARK }}
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${digest.title}: ${digest.summary} · Lookgate</title>
<style>${{ html: REPORT_CSS + WIDGET_CSS }}</style>
<script>${{ html: script.text }}</script>
</head>
<body>
${header(report, digest, sections)}
<main>${album.notice()}${body(report, sections)}</main>
${DIALOGS}
</body>
</html>
`.html;
}
