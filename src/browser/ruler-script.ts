/** Stated here, two folders deep, so that the address also holds in the bundled CLI. */
export const RULER_SCRIPT = new URL('../../dist/browser/ruler.js', import.meta.url);
