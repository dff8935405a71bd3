// What a route's name tells. A route is a path with any query, and with a hash router's fragment.

const word = (words: string): RegExp => new RegExp(`(^|[^a-z])(${words})($|[^a-z])`, 'i');

/** Many a server does these on a plain GET, which would change the data under the other pages. */
const DESTRUCTIVE = word('delete|destroy|remove|unsubscribe|deactivate|revoke|purge|impersonate');
const FOR_GUESTS = word('(log|sign)[-_]?(in|on|up)|register|forgot|sessions?/new');
const ABOUT_ACCOUNTS = word('auth|password|lock|lockscreen');
const ERROR_PAGE =
  /^(\/[a-z]{2})?(\/#!?)?(\/errors?)?\/(404|50\d|_?error|not[-_]?found)(\.html|\/)?$/i;
const FILE =
  /\.(pdf|zip|t?gz|rar|7z|dmg|exe|apk|deb|rpm|a?png|jpe?g|gif|webp|avif|svg|ico|mp[34]|webm|ogg|wav|mov|xml|rss|atom|json|ya?ml|txt|md|csv|tsv|ics|vcf|epub|docx?|xlsx?|pptx?|css|m?js|map|woff2?|[ot]tf|webmanifest|asc|sig)$/i;

const spaced = (route: string): string => route.replace(/([a-z])([A-Z])/g, '$1-$2');

export const isDestructive = (route: string): boolean => DESTRUCTIVE.test(spaced(route));
/** A page that somebody who is logged in would be sent away from. */
export const isForGuests = (route: string): boolean => FOR_GUESTS.test(spaced(pathOf(route)));
export const mayAskForPassword = (route: string): boolean =>
  isForGuests(route) || ABOUT_ACCOUNTS.test(pathOf(route));
export const isErrorPage = (route: string): boolean => ERROR_PAGE.test(pathOf(route));
export const isStory = (route: string): boolean => /\/iframe\.html\?.*viewMode=story/.test(route);
export const isFileRoute = (route: string): boolean => FILE.test(pathOf(route));

/** `/shopping` is not within `/shop`. */
export function isWithin(basePath: string, route: string): boolean {
  return route.startsWith(basePath) && /^([/?#]|$)/.test(route.slice(basePath.length));
}

/** Without queries. */
export function pathOf(route: string): string {
  return route.replace(/\?[^#]*/g, '');
}

/** The route of an address. A fragment counts only where it is a hash router's. */
export function routeAt({ pathname, search, hash }: URL): string {
  return pathname + search + (/^#!?\//.test(hash) ? hash : '');
}

/** Equal for the spellings that lead to one page, such as `/a`, `/a/` and `/a/index.html`. */
export function identityOf(route: string): string {
  const { pathname, search, hash } = new URL(route, 'http://localhost');
  const path = pathname.replace(/(\/index)?\.html?$|\/index\.php$|\/+$/, '');
  return path + search + (/^#!?\/./.test(hash) ? hash.replace(/\/$/, '') : '');
}
