/** The stylesheet of report.html. Every pair of text and background meets WCAG AA in both schemes. */
export const REPORT_CSS = `
:root {
  color-scheme: light dark; scroll-padding-block: 1rem 7rem;
  --page: #f6f7f9; --card: #fff; --line: #dde1e7; --edge: #848d9b; --text: #171b22; --muted: #565f6d;
  --fail: #b4232c; --fail-soft: #fdeced;
  --warn: #855400; --warn-soft: #fdf2d8;
  --pass: #15703f; --pass-soft: #e3f5ea;
  --accent: #2f4fd0; --quiet-soft: #eceef2;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0f1217; --card: #181c23; --line: #2d333e; --edge: #6b7585; --text: #e9ecf1; --muted: #a3acba;
    --fail: #ff9198; --fail-soft: #3a1a1f;
    --warn: #f2c15c; --warn-soft: #352a12;
    --pass: #6fdb9d; --pass-soft: #13301f;
    --accent: #9db2ff; --quiet-soft: #252b35;
  }
}
.fail { --tone: var(--fail); --soft: var(--fail-soft); }
.incomplete { --tone: var(--warn); --soft: var(--warn-soft); }
.pass { --tone: var(--pass); --soft: var(--pass-soft); }
.quiet { --tone: var(--muted); --soft: var(--quiet-soft); }

* { box-sizing: border-box; margin: 0; }
[hidden], :root:not(.live) .scripted { display: none !important; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: 2px; }
body {
  background: var(--page); color: var(--text); overflow-wrap: anywhere;
  font: 1rem/1.55 -apple-system, "Segoe UI", Roboto, "Liberation Sans", sans-serif;
}
code, pre, kbd, textarea { font: 0.875em/1.6 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
header, main { padding-inline: max(1rem, (100% - 60rem) / 2); }
main { display: flow-root; padding-bottom: 8rem; }
.muted, figcaption, dt { color: var(--muted); }

header {
  display: grid; gap: 1rem; padding-block: 1.5rem; background: var(--card);
  border-top: 4px solid var(--tone); border-bottom: 1px solid var(--line);
}
.brand, section > h2 {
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
nav { color: var(--muted); line-height: 2; }
nav a { display: inline-block; color: var(--accent); font-weight: 700; text-decoration: none; }
nav a:hover { text-decoration: underline; }
nav b { padding: 0.0625rem 0.4375rem; border-radius: 1rem; background: var(--quiet-soft); color: var(--text); font-size: 0.8125rem; }
.notice { margin-top: 1.5rem; padding: 0.75rem 1rem; border-radius: 0.625rem; background: var(--soft); }

section { margin-top: 2.25rem; }
section > * + *, details > .card { margin-top: 0.875rem; }
.card {
  padding: clamp(0.875rem, 3vw, 1.5rem); background: var(--card);
  border: 1px solid var(--line); border-radius: 0.875rem;
}
.card > * + * { margin-top: 0.875rem; }
/* Cards far down a long list are not laid out until they come near the screen. */
.finding:nth-of-type(n + 21) { content-visibility: auto; contain-intrinsic-size: auto 20rem; }
.card.incomplete > .reason { color: var(--tone); font-weight: 700; }
h3, .reason { white-space: pre-line; }
h3 { font-size: 1.1875rem; line-height: 1.35; }
.tags { display: flex; flex-wrap: wrap; align-items: center; gap: 0.25rem 0.625rem; }
.tags .muted { margin-left: auto; }
.badge {
  padding: 0.125rem 0.625rem; border-radius: 1rem; background: var(--soft); color: var(--tone);
  font-size: 0.8125rem; font-weight: 700; text-transform: capitalize;
}
.badge.plain { text-transform: none; }
dl { display: grid; grid-template-columns: max-content minmax(0, 1fr); gap: 0.375rem 1.25rem; }
dd { grid-column: 2; }
summary { padding-block: 0.25rem; font-weight: 700; cursor: pointer; }
ul { padding-left: 1.25rem; }
details > ul { margin-top: 0.5rem; }
.subjects { columns: 14rem; padding: 0; list-style: none; }
.subjects li { break-inside: avoid; }
section > p code { display: inline-block; padding: 0 0.375rem; border-radius: 0.375rem; background: var(--quiet-soft); }
.reason + .subjects { margin-top: 0.375rem; }
details > .rows { padding: 0; }
.rows > li { display: grid; grid-template-columns: 5.5rem minmax(0, 1fr); gap: 0.375rem 0.75rem; }
.rows .badge { place-self: start; }
.rows > li + li { margin-top: 0.875rem; padding-top: 0.875rem; border-top: 1px solid var(--line); }

.source { border: 1px solid var(--line); border-radius: 0.625rem; background: var(--page); }
.source p {
  display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between;
  gap: 0 1rem; padding: 0.375rem 0.75rem;
}
.source a { padding-block: 0.125rem; color: var(--accent); font-size: 0.875rem; }
pre { padding-block: 0.5rem; border-top: 1px solid var(--line); font-size: 0.8125rem; white-space: pre-wrap; }
pre span { display: grid; grid-template-columns: 3.25rem minmax(0, 1fr); padding-right: 0.5rem; }
pre span::before { content: attr(data-line); padding-right: 0.75rem; color: var(--muted); text-align: right; }
pre .own { background: var(--soft); box-shadow: inset 3px 0 var(--tone); }

.widths div, .time { position: relative; height: 0.625rem; border-radius: 1rem; background: var(--quiet-soft); }
.widths i, .time i { position: absolute; inset-block: 0; min-width: 4px; border-radius: inherit; background: var(--tone); }
.widths p { position: relative; display: flex; justify-content: space-between; color: var(--muted); font-size: 0.75rem; line-height: 2; }
.widths b { position: absolute; translate: -50%; font-weight: 400; }

img { display: block; max-width: 100%; border: 1px solid var(--line); border-radius: 0.625rem; }
figcaption { margin-block: 0.375rem; font-size: 0.875rem; }
.gallery { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(7rem, 100%), 1fr)); gap: 0 1rem; }
.gallery img { max-height: 32rem; }

@media (max-width: 30rem) {
  .card dl { display: block; }
  .card dt { margin-top: 0.5rem; font-size: 0.875rem; }
  .rows > li { grid-template-columns: minmax(0, 1fr); }
}
`;
