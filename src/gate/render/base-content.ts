import { createHash } from 'node:crypto';
import { listServed, readServed } from '../../site/served-changes.ts';
import { folderOf, standsAlone } from './selection.ts';
import { logsIn, type OpenSide } from './side.ts';

const FILES_AT_ONCE = 32;

/**
 * Gives a function that tells all that a side serves. Undefined where that does not determine its
 * pages: for a server, a deployment, a backend or a login.
 */
export function contentOf(side: OpenSide | undefined): (() => Promise<unknown>) | undefined {
  const folder = side && folderOf(side);
  if (!folder || !standsAlone(side) || logsIn(side.app)) return undefined;
  const { mocks, headers, backends } = side.access;
  if (backends.length > 0) return undefined;

  return async () => {
    const paths = (await listServed(folder)).sort();
    const hash = createHash('sha256');
    for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
      const batch = paths.slice(start, start + FILES_AT_ONCE);
      for (const bytes of await Promise.all(batch.map((path) => readServed(folder, path)))) {
        hash.update(`${bytes.length} `).update(bytes);
      }
    }
    return {
      files: [paths, hash.digest('hex')],
      serving: side.running.serving,
      config: side.app.config,
      headers,
      mocks: mocks.map(({ query, answer, ...mock }) => ({
        ...mock,
        query: String(query),
        answer: { ...answer, body: answer.body.toString('base64') },
      })),
    };
  };
}
