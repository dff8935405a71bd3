import picomatch from 'picomatch';

/** `/map` also names `/map.html`, `/map/` and `/map/index.html`. */
export function routeMatcher(pattern: string | undefined): (route: string) => boolean {
  if (!pattern) return () => true;
  const bare = (route: string): string =>
    `/${route}`.replace(/^\/+/, '/').replace(/(\/index)?(\.html?|\/)$/, '') || '/';
  const matches = picomatch([pattern, bare(pattern)], { dot: true });
  return (route) => bare(route) === bare(pattern) || matches(route) || matches(bare(route));
}
