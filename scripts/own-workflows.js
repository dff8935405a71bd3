// Lookgate's own pull requests go through the workflows that `init` writes. Their Action is the
// default branch's source, so that a pull request is never judged by its own code.

import { readdir, readFile } from 'node:fs/promises';

const SHIPPED = new URL('../action/workflows/', import.meta.url);
const NOTICE = '# Made from action/workflows by `npm run workflows`. Do not edit.\n';

const CHECKOUT_PIN = /actions\/checkout@.*/;
/** A use of the Action, with the step that checks its folder out where there is one. */
const USE =
  /^(?: {6}- name: Check out the Action alone\n(?: {8}.*\n)+)?( {6}- uses: \.\/\.github\/actions\/lookgate\n)/gm;

const sourceCheckout = (pin) => `      - name: Check out the default branch's Lookgate
        uses: ${pin}
        with:
          ref: \${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
`;

/** Each workflow's text, by its path from the repository's root. */
export async function ownWorkflows() {
  const files = new Map();
  for (const name of await readdir(SHIPPED)) {
    const text = await readFile(new URL(name, SHIPPED), 'utf8');
    const checkout = sourceCheckout(CHECKOUT_PIN.exec(text)[0]);
    files.set(`.github/workflows/${name}`, NOTICE + text.replace(USE, (_, use) => checkout + use));
  }
  return files;
}
