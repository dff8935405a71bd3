/** The styles of report.html's controls, slider and graph. */
export const WIDGET_CSS = `
button, select, input, textarea {
  min-height: 2.5rem; padding: 0.375rem 0.75rem; border: 1px solid var(--edge); border-radius: 0.5rem;
  background: var(--card); color: var(--text);
}
button, select, input { font: inherit; }
button { border-color: var(--line); font-size: 0.875rem; font-weight: 700; cursor: pointer; }
button:hover { border-color: var(--accent); }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--card); }
kbd { margin-left: 0.25rem; padding: 0 0.3125rem; border: 1px solid; border-radius: 0.25rem; }
label { display: grid; gap: 0.125rem; color: var(--muted); font-size: 0.8125rem; font-weight: 700; }
label > * { width: 100%; min-width: 0; font-size: 1rem; font-weight: 400; text-overflow: ellipsis; }
.controls { margin-top: 1.5rem; padding-block: 1rem; }
.filters { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 0.625rem 0.75rem; }
.actions { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem; }
.actions p { margin-right: auto; font-size: 0.875rem; }
.pick { margin: -0.625rem; margin-right: -0.5rem; padding: 0.625rem; cursor: pointer; }
.pick input { width: 1.5rem; height: 1.5rem; min-height: 0; accent-color: var(--accent); cursor: inherit; }
.finding.chosen { border-color: var(--accent); box-shadow: 0 0 0 1px var(--accent); }
#selection {
  position: fixed; z-index: 2; inset: auto 0 0; padding: 0.75rem max(1rem, (100% - 60rem) / 2);
  background: var(--card); border-top: 1px solid var(--line); box-shadow: 0 -0.25rem 1.5rem #0002;
}
#selection p { font-weight: 700; }

dialog {
  width: 34rem; margin: auto; padding: 1.25rem; border: 1px solid var(--line); border-radius: 0.875rem;
  background: var(--card); color: inherit;
}
dialog::backdrop { background: #000a; }
dialog > * + * { margin-top: 0.875rem; }
dialog h2 { font-size: 1.1875rem; }
#viewer { width: fit-content; }
#viewer div { max-height: 78vh; overflow: auto; }
#viewer img { max-width: none; }
.zoom { display: block; min-height: 0; max-width: 100%; padding: 0; border: 0; background: none; cursor: zoom-in; }

.compare { display: grid; grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); gap: 0.75rem 1.25rem; }
.slider { width: 100%; }
.slider p { display: flex; justify-content: space-between; margin-block: 0.375rem; color: var(--muted); font-size: 0.875rem; }
.stage { position: relative; outline: 1px solid var(--line); background: var(--quiet-soft); }
.stage:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
.stage > * { position: absolute; inset: 0; width: 100%; height: 100%; }
.stage .before { background: var(--quiet-soft); clip-path: inset(0 calc(100% - var(--split)) 0 0); }
.stage .side { position: absolute; top: 0; overflow: hidden; }
.stage img { position: absolute; max-width: none; border: 0; border-radius: 0; }
.stage .handle { left: calc(var(--split) - 1px); width: 2px; background: #2f4fd0; box-shadow: 0 0 0 1px #fff; }
.handle::after {
  content: "‹ ›"; position: absolute; top: calc(50% - 1rem); left: calc(1px - 1rem); width: 2rem; height: 2rem;
  border-radius: 50%; background: #2f4fd0; box-shadow: 0 0 0 2px #fff; color: #fff;
  font-weight: 700; line-height: 1.875rem; text-align: center;
}
.stage input { min-height: 0; padding: 0; opacity: 0; pointer-events: none; }
.stage { cursor: ew-resize; touch-action: pan-y pinch-zoom; user-select: none; }

.graph { position: relative; }
.graph > svg { position: absolute; width: 100%; height: 100%; fill: none; stroke: var(--accent); stroke-width: 2; }
.graph .untaken { stroke: var(--edge); stroke-width: 1.5; stroke-dasharray: 4 5; }
.graph ol { display: grid; grid-template-columns: minmax(0, 1fr); gap: 0.75rem 2.75rem; padding: 0 1.25rem 0 1.75rem; list-style: none; }
.node {
  position: relative; padding: 0.75rem 0.875rem; border: 1px solid var(--line); border-radius: 0.75rem;
  background: var(--card); font-size: 0.875rem;
}
.node > * + * { margin-top: 0.5rem; }
.node dl { gap: 0 0.75rem; }
.node .time { height: 0.375rem; }
.node[data-state="skipped"] { border: 1px dashed var(--edge); background: var(--page); color: var(--muted); }
.node.end { border-color: var(--tone); background: var(--soft); color: var(--tone); text-align: center; }
@media (min-width: 56rem) {
  .across ol {
    grid-template-columns: max-content repeat(var(--columns), minmax(0, 1fr)) fit-content(8rem);
    align-items: center; padding: 0;
  }
  .across .node { grid-area: var(--row) / var(--column); }
  .across .end { grid-area: 1 / var(--column) / span var(--rows); }
}
@media (max-width: 40rem) {
  .filters { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .compare { grid-template-columns: minmax(0, 1fr); }
  .actions p { flex-basis: 100%; }
  #selection button { padding-inline: 0.5rem; }
  kbd { display: none; }
}
@media print { .scripted, #selection, nav { display: none !important; } }
`;
