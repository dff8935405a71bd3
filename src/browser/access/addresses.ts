// What an address says about the thing that it asks for.

import { unescape as decode } from 'node:querystring';

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const API_PATH = /\/(api|graphql|trpc|rest)(\/|$)/i;
const DATA_FILE = /\.(json|csv|tsv|xml|ya?ml|txt|md|html?)$/i;
const ANY_FILE = /\.(?!(php|aspx?|ashx|cgi|jsp|do)$)[a-z][a-z\d]*$/i;
const LOGOUT =
  /(^|[-_.])((log|sign)[-_]?(out|off)|abmelden|d[ée]connexion|(end|destroy)[-_]?session)([-_]?(all|user|everywhere))?(\.(php|aspx?|jsp|do|html?|json|data))?$/i;
const ACTION_PARAMETER = /^(action|act|do|op|cmd|mode|page|route|task)$/i;

export const isLoopback = (hostname: string): boolean => LOOPBACK.test(hostname);

/** A server on 127.0.0.1 often calls itself localhost. */
export function isSameServer(url: URL, origin: string): boolean {
  const own = new URL(origin);
  const isAlias = isLoopback(own.hostname) && isLoopback(url.hostname) && url.port === own.port;
  return isAlias || url.origin === origin;
}

const isApiPath = (path: string): boolean => API_PATH.test(path);

/** Under /api, a dot is more often part of a name, as in /api/trpc/user.list. */
export const isFilePath = (path: string): boolean =>
  (isApiPath(path) ? DATA_FILE : ANY_FILE).test(path);

/** Takes a route. The icon, script or story of a logout button is none. */
export function isLogout(route: string): boolean {
  const { pathname, searchParams, hash } = new URL(`http://localhost/${route}`);
  const isAsset = isFilePath(pathname) && !/\.(html?|json|data)$/.test(pathname);
  const actions = [...searchParams].map(([name, value]) =>
    ACTION_PARAMETER.test(name) ? value : name,
  );
  const words = [isAsset ? '' : decode(pathname), hash, ...actions].join('/').split(/[/?]/);
  return words.some((word) => LOGOUT.test(word.replace(/([a-z])([A-Z])/g, '$1-$2')));
}

/** The app's own files, and the payloads of its router. A recording of them is an old build. */
export function isPartOfBuild({ pathname, searchParams }: URL, mimeType: string): boolean {
  if (searchParams.has('_rsc') || /html|javascript|css|x-component/.test(mimeType)) return true;
  return isFilePath(pathname) && !isApiPath(pathname);
}
