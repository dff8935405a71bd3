import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../report/package-root.ts';

const BUNDLE = join(PACKAGE_ROOT, 'dist/output/page.js');

let script: { text: string; source: string } | undefined;

/** The bundle of `page/`, and the source by which a content security policy allows it alone. */
export function reportScript(): { text: string; source: string } {
  if (!script) {
    // A browser hashes the script with its line ends made LF, and git may have changed them.
    const text = readFileSync(BUNDLE, 'utf8').replaceAll('\r\n', '\n');
    script = { text, source: `'sha256-${hash('sha256', text, 'base64')}'` };
  }
  return script;
}
