// The controls of report.html. They show only once its script runs.

import { type Finding, type Report, severitySchema } from '../../report/schema.ts';
import { type Markup, markup } from '../markup.ts';

/** An empty value stands for all. */
function filter(name: string, label: string, values: string[], order?: string[]): Markup {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const options = (order ?? [...counts.keys()].sort())
    .filter((value) => counts.has(value))
    .map((value) => markup`<option value="${value}">${value} (${counts.get(value)})</option>`);
  return markup`<label>${label}<select name="${name}" autocomplete="off"><option value="">All</option>${options}</select></label>`;
}

export function controls(findings: Finding[], { commits }: Report): Markup {
  const severities = findings.map(({ severity }) => severity);
  const rules = findings.map(({ rule }) => rule);
  const files = findings.flatMap(({ location }) => location?.path ?? []);
  // Only a change can be a pull request.
  const command =
    commits &&
    markup`<button id="copy-command" aria-keyshortcuts="c">Copy /lookgate fix <kbd aria-hidden="true">c</kbd></button>`;
  return markup`<div class="card controls scripted">
<div class="filters" role="search">
${filter('severity', 'Severity', severities, severitySchema.options)}
${filter('rule', 'Rule', rules)}
${filter('file', 'File', files)}
<label>Search<input type="search" name="text" autocomplete="off" aria-keyshortcuts="/"></label>
</div>
<div class="actions">
<p id="shown" class="muted" role="status">Showing ${findings.length} of ${findings.length}</p>
<button id="clear-filters" hidden>Clear filters</button>
<button id="select-shown">Select all shown</button>
${files.length > 0 && markup`<button id="choose-editor">Editor…</button>`}
</div>
</div>
<div id="selection" class="actions" role="region" aria-label="Selection" hidden>
<p role="status"></p>
<button id="copy-prompt" class="primary" aria-keyshortcuts="p">Copy fix prompt <kbd aria-hidden="true">p</kbd></button>
${command}
<button id="select-none">Clear</button>
</div>`;
}

const CLOSE = markup`<button class="close">Close</button>`;

export const DIALOGS = markup`<dialog id="editor" aria-labelledby="editor-title">
<h2 id="editor-title">Open files in your editor</h2>
<label>Editor<select></select></label>
<label>The repository's folder on this computer<input spellcheck="false" autocapitalize="off"></label>
<p class="muted">A full path. It stays in your browser.</p>
<div class="actions"><button class="primary">Use</button>${CLOSE}</div>
</dialog>
<dialog id="by-hand" aria-labelledby="by-hand-title">
<h2 id="by-hand-title">The browser keeps this page from the clipboard</h2>
<label>Copy this text<textarea rows="10" readonly></textarea></label>${CLOSE}
</dialog>
<dialog id="viewer" aria-label="Picture">${CLOSE}<div tabindex="0"></div></dialog>`;
