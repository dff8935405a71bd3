// What report.html shows besides findings: fixes, posters, contracts, designs and coverage.

import type { ContractRun, Report } from '../../report/schema.ts';
import type { CoverageGroup, Digest, Gallery } from '../digest.ts';
import type { FixRow } from '../fix.ts';
import { type Markup, markup } from '../markup.ts';
import { count } from '../plain.ts';
import { type PosterView, picturesOfPoster } from '../posters.ts';
import { fact, facts, fold, type Tone } from './parts.ts';
import { type Album, gallery } from './pictures.ts';

const POSTER_TONES = { success: 'pass', partial_success: 'incomplete', failed: 'fail' };
const CHECK_TONES = { passed: 'pass', failed: 'fail', 'not run': 'quiet' };
const FEW_SUBJECTS = 12;

function subjectList(subjects: string[]): Markup {
  const items = subjects.map((subject) => markup`<li><code>${subject}</code></li>`);
  const list = markup`<ul class="subjects">${items}</ul>`;
  return subjects.length > FEW_SUBJECTS ? fold(`Show all ${subjects.length}`, list) : list;
}

export function reasonCard({ reason, subjects }: CoverageGroup, tone: Tone): Markup {
  return markup`<div class="card ${tone}"><p class="reason">${reason}</p>${subjectList(subjects)}</div>`;
}

export function coverageCards({ coverage }: Report, { notes, skipped }: Digest): Markup[] {
  const checked = coverage.filter((entry) => entry.state === 'checked');
  const subjects = [...new Set(checked.map((entry) => entry.subject))];
  const rows = [
    ...(subjects.length > 0 ? [{ label: 'Checked', tone: 'pass', reason: '', subjects }] : []),
    ...notes.map((group) => ({ label: 'Note', tone: 'incomplete', ...group })),
    ...skipped.map((group) => ({ label: 'Skipped', tone: 'quiet', ...group })),
  ].map(
    (row) => markup`<li class="${row.tone}"><span class="badge">${row.label}</span>
<div>${row.reason && markup`<p class="reason">${row.reason}</p>`}${subjectList(row.subjects)}</div></li>`,
  );
  return rows.length > 0 ? [markup`<ul class="card rows">${rows}</ul>`] : [];
}

export function designCard({ subject, pictures }: Gallery, album: Album): Markup {
  return markup`<div class="card quiet"><h3>${subject}</h3>${gallery(pictures, album)}</div>`;
}

export function posterCard(poster: PosterView, album: Album): Markup {
  return markup`<div class="card ${POSTER_TONES[poster.status]}">
<p class="tags"><code>${poster.path}</code> <span class="badge plain">${poster.summary}</span></p>
${gallery(picturesOfPoster(poster), album)}
</div>`;
}

export function contractCard({ path, title, route, width, checks }: ContractRun): Markup {
  const rows = checks.map(
    ({ step, name, line, expected, measured, result }) =>
      markup`<li class="${CHECK_TONES[result]}"><span class="badge">${result}</span>
<div><p>${name ?? step} <span class="muted">line ${line}</span></p>
${facts(fact('Expected', [expected]), fact('Measured', measured ? [measured] : []))}</div></li>`,
  );
  const passed = checks.filter(({ result }) => result === 'passed').length;
  const summary = `${passed} of ${count(checks.length, 'check')} passed`;
  return markup`<div class="card"><h3>${title}</h3>
<p class="muted"><code>${path}</code> on <code>${route}</code>, at ${width} px</p>
<details${passed < checks.length && markup` open`}><summary>${summary}</summary><ul class="rows">${rows}</ul></details>
</div>`;
}

export function fixedCard({ finding, text, places, pictures }: FixRow, album: Album): Markup {
  const code = places.map((place) => markup`<code>${place}</code>`);
  return markup`<article class="card pass">
<p class="tags"><span class="badge">fixed</span> <code>${finding.rule}</code>
<code class="muted">${finding.id}</code></p>
<h3>${finding.message}</h3>
${facts(fact('Fix', [text]), fact('Code', code))}
${gallery(pictures, album)}
</article>`;
}

/** Our own sentences mark code with backticks. */
function nextStep(step: string): Markup {
  const parts = step.split('`');
  const content = parts.map((part, index) => (index % 2 ? markup`<code>${part}</code>` : part));
  return markup`<p>${content}</p>`;
}

export function nextSteps({ fix, nextSteps: steps }: Digest): Markup[] {
  const taking = fix?.next ? [markup`<p>${fix.next.text}</p>`] : [];
  const commands = (fix?.next?.commands ?? []).map((text) => markup`<p><code>${text}</code></p>`);
  return [...taking, ...commands, ...steps.map(nextStep)];
}
