import { extname } from 'node:path';
import { execa } from 'execa';
import { forbidden, found, Refusal } from './errors.ts';
import { gitEnvironment } from './git.ts';
import { syncPulls } from './pulls.ts';
import { allows, findToken, reaches } from './state.ts';

const IMAGE_TYPES = { '.png': 'image/png', '.jpg': 'image/jpeg', '.webp': 'image/webp' };

/** Serves blobs without a login even when private, as to a viewer who is signed in. */
export function serveBlob({ git, name }, { path, query }) {
  const [, ref, file] = found(path.match(`^/${name}/blob/([^/]+)/(.+)$`));
  const blob = found(git.attempt(['rev-parse', '--verify', `${found(git.resolve(ref))}:${file}`]));
  if (query.raw !== 'true')
    return { status: 200, headers: { 'content-type': 'text/html' }, body: '<title>Blob</title>' };
  return {
    status: 200,
    headers: { 'content-type': IMAGE_TYPES[extname(file)] ?? 'text/plain' },
    body: git.bytes(['cat-file', 'blob', blob]),
  };
}

export function authorise(state, authorization, isPush) {
  if (!authorization && !state.isPrivate && !isPush) return;
  const encoded = authorization?.match(/^basic (.+)$/i)?.[1] ?? '';
  const [user, secret] = Buffer.from(encoded, 'base64').toString().split(':');
  const token = user === 'x-access-token' && findToken(state.site, secret);
  if (!token) {
    const headers = { 'www-authenticate': 'Basic realm="GitHub"' };
    throw new Refusal(401, 'Invalid username or token', { headers });
  }
  if (!isPush && !state.isPrivate) return;
  found(reaches(token, state));
  if (!allows(token, 'contents', isPush ? 'write' : 'read')) throw forbidden();
}

export async function serveGit(state, { method, path, url, headers, bytes }) {
  const isPush = url.href.endsWith('git-receive-pack');
  authorise(state, headers.authorization, isPush);
  const { stdout } = await execa('git', ['http-backend'], {
    input: bytes,
    encoding: 'buffer',
    stripFinalNewline: false,
    reject: false,
    extendEnv: false,
    env: {
      ...gitEnvironment,
      GIT_PROJECT_ROOT: state.site.root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'],
      PATH_INFO: path.replace(/^\/[^/]+\/[^/]+/, `/${state.name}.git`),
      QUERY_STRING: url.search.slice(1),
      REQUEST_METHOD: method,
      REMOTE_USER: 'x-access-token',
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
    },
  });
  if (isPush) syncPulls(state);
  const output = Buffer.from(stdout);
  const end = output.indexOf('\r\n\r\n');
  const rows = output.subarray(0, end).toString().toLowerCase().split('\r\n');
  const { status = '200', ...sent } = Object.fromEntries(rows.map((row) => row.split(': ')));
  return { status: Number.parseInt(status, 10), headers: sent, body: output.subarray(end + 4) };
}
