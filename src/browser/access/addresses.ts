// What an address says about the thing that it asks for.

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const API_PATH = /\/(api|graphql|trpc|rest)(\/|$)/i;
const DATA_FILE = /\.(json|csv|tsv|xml|ya?ml|txt|md|html?)$/i;
const ANY_FILE = /\.(?!(php|aspx?|ashx|cgi|jsp|do)$)[a-z][a-z\d]*$/i;
const LOGOUT = /\/(log|sign)[-_]?(out|off)(\.(php|aspx?|html?|json|data))?\/?(__data\.json)?$/i;

export const isLoopback = (hostname: string): boolean => LOOPBACK.test(hostname);

export const isApiPath = (path: string): boolean => API_PATH.test(path);

/** Under /api, a dot is more often part of a name, as in /api/trpc/user.list. */
export const isFilePath = (path: string): boolean =>
  (isApiPath(path) ? DATA_FILE : ANY_FILE).test(path);

export const isLogout = ({ pathname, searchParams }: URL): boolean =>
  LOGOUT.test(pathname) || searchParams.get('action') === 'logout';

/** The app's own files, and the payloads of its router. A recording of them is an old build. */
export function isPartOfBuild({ pathname, searchParams }: URL, mimeType: string): boolean {
  if (searchParams.has('_rsc') || /html|javascript|css|x-component/.test(mimeType)) return true;
  return isFilePath(pathname) && !isApiPath(pathname);
}
