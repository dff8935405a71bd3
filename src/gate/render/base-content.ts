import { createHash } from 'node:crypto';
import { createServedReader, listServed } from '../../site/served-changes.ts';
import { folderOf, standsAlone } from './selection.ts';
import { logsIn, type OpenSide } from './side.ts';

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
    const read = createServedReader(folder);
    for (const path of paths) {
      const bytes = read(path);
      hash.update(`${bytes.length} `).update(bytes);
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
