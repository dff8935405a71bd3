import { posix } from 'node:path';
import { parsePatch } from 'diff';
import { append, insertBefore } from './edits.js';

// Edits that change nothing to see. Their rules match nearly every element, the faulty one too.
const DECOYS = {
  firstRules: ':where(div, a, p, span, h1, img) { max-height: 90000px }',
  lastRules: `@media (min-width: 300px) { body { max-width: 9000px } }
:where(div, a, p, span, h1, img) { scroll-margin-top: 4px; caret-color: #123 }`,
  head: `<meta name="theme-color" content="#4e73df">
<style>:where(body *) { outline-offset: 1px }</style>`,
  body: `<p class="release-note" hidden>Exports are here</p>
<script>document.documentElement.dataset.release = '2.1';</script>`,
};
const DECOY_LINES = Object.values(DECOYS).flatMap((text) => text.split('\n'));

/** The same fault, with harmless edits around it in the page and in the site's style sheet. */
export function amongDecoys(fault) {
  const { webRoot, pageFolder, stylesheet } = fault.site;
  const page = posix.join(webRoot, pageFolder, fault.page);
  const edits = [
    append(stylesheet, DECOYS.firstRules),
    ...fault.edits,
    append(stylesheet, DECOYS.lastRules),
    insertBefore(page, '</head>', DECOYS.head),
    insertBefore(page, '</body>', DECOYS.body),
  ];
  return { ...fault, edits };
}

/** The fault's own lines on the head, as `path:line`. A deletion has the two lines around it. */
function faultLines(patch) {
  const lines = new Set();
  for (const { newFileName, hunks } of parsePatch(patch)) {
    for (const hunk of hunks) {
      const added = hunk.lines.filter((line) => line.startsWith('+'));
      const own = added.flatMap((text, index) =>
        DECOY_LINES.some((decoy) => text.includes(decoy)) ? [] : [hunk.newStart + index],
      );
      for (const line of added.length > 0 ? own : [hunk.newStart - 1, hunk.newStart]) {
        lines.add(`${newFileName}:${line}`);
      }
    }
  }
  return lines;
}

/** `right` only if every line of the location is the fault's own. */
export function scoreLine(location, patch) {
  if (!location) return 'none';
  const lines = faultLines(patch);
  for (let line = location.line; line <= location.endLine; line++) {
    if (!lines.has(`${location.path}:${line}`)) return 'wrong';
  }
  return 'right';
}
