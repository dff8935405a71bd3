import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { authorise } from './web.ts';

/** Downloads from the bare repository's `lfs/objects`, with the same login as git. */
export function serveLfs(state, { path, headers, body }) {
  authorise(state, headers.authorization, false);
  const name = path.split('/').at(-1);
  if (name !== 'batch') {
    const folder = join(state.git.dir, 'lfs/objects', name.slice(0, 2), name.slice(2, 4));
    return { status: 200, body: readFileSync(join(folder, name)) };
  }
  const objects = body.objects.map(({ oid, size }) => ({
    oid,
    size,
    actions: { download: { href: state.url + path.replace(/batch$/, oid) } },
  }));
  return { status: 200, body: { objects } };
}
