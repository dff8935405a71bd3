// Runs in the judge's page.

/** Shows one element alone and unclipped, with the spec's words. Gives the region of its ink. */
export function isolate({ index, content, isSpread }) {
  const node = document.querySelector(`[data-element="${index}"]`);
  if (!node) return undefined;
  const own = `[data-element="${index}"]`;
  const { fontSize, lineHeight } = getComputedStyle(node);
  const size = Number.parseFloat(fontSize);
  const bare = 'background: none !important; border-color: transparent !important;';
  const spread = `line-height: ${Number.parseFloat(lineHeight) + Math.ceil(size)}px !important;`;
  document.querySelector('#judge').textContent = `
    body * { visibility: hidden !important; overflow: visible !important; clip-path: none !important }
    body ${own}, body ${own} * { visibility: visible !important; opacity: 1 !important }
    body ${own} { ${content ? bare : ''} ${isSpread ? spread : ''} }`;
  if (content && node.textContent !== content) node.textContent = content;
  const range = document.createRange();
  range.selectNodeContents(node);
  const { left, top, right, bottom } = (content ? range : node).getBoundingClientRect();
  const x = Math.max(0, Math.floor(left - size));
  const y = Math.max(0, Math.floor(top - size));
  const width = Math.min(innerWidth, Math.ceil(right + size)) - x;
  const height = Math.min(innerHeight, Math.ceil(bottom + size)) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

/** The characters that the element's fonts draw as nothing, or as the box for an unknown one. */
export function undrawnCharacters({ index, content }) {
  const style = getComputedStyle(document.querySelector(`[data-element="${index}"]`));
  const context = new OffscreenCanvas(96, 64).getContext('2d', { willReadFrequently: true });
  context.font = `${style.fontWeight} 32px ${style.fontFamily}`;
  const pixelsOf = (text) => {
    context.clearRect(0, 0, 96, 64);
    context.fillText(text, 16, 44);
    return new Uint32Array(context.getImageData(0, 0, 96, 64).data.buffer);
  };
  const failures = [pixelsOf(''), pixelsOf('\u{10fffd}')];
  const shown = style.textTransform === 'uppercase' ? content.toUpperCase() : content;
  const characters = new Set(shown.match(/[^\s\p{M}\p{Default_Ignorable_Code_Point}]/gu));
  return [...characters].filter((character) => {
    const pixels = pixelsOf(character);
    return failures.some((failure) => failure.every((value, at) => value === pixels[at]));
  });
}
