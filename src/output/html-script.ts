import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

const BUNDLE = new URL('../../dist/output/page.js', import.meta.url);

let script: { text: string; source: string } | undefined;

/** The bundle of `page/`, and the source by which a content security policy allows it alone. */
export function reportScript(): { text: string; source: string } {
  if (!script) {
    // A browser hashes the script with its line ends made LF, and git may have changed them.
    const text = readFileSync(BUNDLE, 'utf8').replaceAll('\r\n', '\n');
    script = { text, source: `'sha256-${createHash('sha256').update(text).digest('base64')}'` };
  }
  return script;
}
