/** The stylesheet of report.html. Every pair of text and background meets WCAG AA in both schemes. */
export const REPORT_CSS = `
:root {
  color-scheme: light dark;
  --page: #f6f7f9; --card: #fff; --line: #dde1e7; --text: #171b22; --muted: #565f6d;
  --fail: #b4232c; --fail-soft: #fdeced;
  --warn: #855400; --warn-soft: #fdf2d8;
  --pass: #15703f; --pass-soft: #e3f5ea;
  --quiet-soft: #eceef2;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217; --card: #181c23; --line: #2d333e; --text: #e9ecf1; --muted: #a3acba;
    --fail: #ff9198; --fail-soft: #3a1a1f;
    --warn: #f2c15c; --warn-soft: #352a12;
    --pass: #6fdb9d; --pass-soft: #13301f;
    --quiet-soft: #252b35;
  }
}
.fail { --tone: var(--fail); --soft: var(--fail-soft); }
.incomplete { --tone: var(--warn); --soft: var(--warn-soft); }
.pass { --tone: var(--pass); --soft: var(--pass-soft); }
.quiet { --tone: var(--muted); --soft: var(--quiet-soft); }

* { box-sizing: border-box; margin: 0; }
body {
  background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 1rem/1.55 -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
code { font: 0.875em ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
header, main { padding-inline: max(1rem, (100% - 56rem) / 2); }
main { padding-bottom: 4rem; }
.muted, figcaption, dt { color: var(--muted); }

header {
  display: grid; gap: 1.25rem; padding-block: 1.75rem 2rem; background: var(--card);
  border-top: 4px solid var(--tone); border-bottom: 1px solid var(--line);
}
.brand, h2 {
  color: var(--muted); font-size: 0.8125rem; font-weight: 700;
  letter-spacing: 0.08em; text-transform: uppercase;
}
.verdict { display: flex; align-items: center; gap: 1rem; }
.verdict svg {
  flex: none; width: 3.75rem; height: 3.75rem; padding: 0.75rem; border-radius: 1rem;
  background: var(--soft); fill: none; stroke: var(--tone);
  stroke-width: 2.75; stroke-linecap: round; stroke-linejoin: round;
}
h1 { color: var(--tone); font-size: 2rem; line-height: 1.15; letter-spacing: -0.02em; }
.summary { font-size: 1.125rem; }
.summary::first-letter { text-transform: uppercase; }

section { margin-top: 2.5rem; }
section > * + *, details > .card { margin-top: 0.875rem; }
.card {
  padding: clamp(1rem, 3vw, 1.5rem); background: var(--card);
  border: 1px solid var(--line); border-radius: 0.875rem;
}
.card > * + * { margin-top: 0.875rem; }
.card.incomplete .reason { color: var(--tone); font-weight: 700; }
h3, .reason { white-space: pre-line; }
h3 { font-size: 1.1875rem; line-height: 1.35; }
.tags { display: flex; flex-wrap: wrap; align-items: center; gap: 0.25rem 0.625rem; }
.tags .muted { margin-left: auto; }
.badge {
  padding: 0.125rem 0.625rem; border-radius: 1rem; background: var(--soft); color: var(--tone);
  font-size: 0.8125rem; font-weight: 700; text-transform: capitalize;
}
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.375rem 1.25rem; }
@media (max-width: 30rem) {
  dl { display: block; }
  dt { margin-top: 0.5rem; font-size: 0.875rem; }
}

figure { margin-top: 1.25rem; }
figure a { display: block; width: fit-content; }
img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 0.625rem; }
.gallery { display: grid; grid-template-columns: repeat(3, 1fr); gap: 0 1rem; }
.gallery a { max-height: 24rem; overflow: hidden; }
.badge.plain { text-transform: none; }
.poster { display: grid; grid-template-columns: 1fr 1fr; gap: 0 1rem; }
.poster figure { margin-top: 0; }
figcaption { margin-top: 0.375rem; font-size: 0.875rem; }
summary { padding-block: 0.25rem; font-weight: 700; cursor: pointer; }
ul { padding-left: 1.25rem; }
.subjects { display: flex; flex-wrap: wrap; gap: 0.375rem; padding: 0; list-style: none; }
details > ul { margin-top: 0.5rem; }
.subjects li, section > p code {
  padding: 0.0625rem 0.4375rem; border-radius: 0.375rem; background: var(--quiet-soft);
}
`;
