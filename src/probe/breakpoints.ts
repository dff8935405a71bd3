// An edge is the first width of a new layout: the page may differ between edge - 1 and edge.

const EM_PX = 16;
const LENGTH = String.raw`([\d.]+)(px|r?em)`;
const WIDTH_READ = /innerWidth|outerWidth|clientWidth|\.width\(\)/g;
/** In a bundle, only comparisons this close to a read of the width are about it. */
const NEARBY_CHARACTERS = 240;
const SMALL_SCRIPT_CHARACTERS = 20_000;
const MIRRORED: Record<string, string> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };

/** The edges of `width OPERATOR limit`. */
function edgesOf(operator: string, limit: number): number[] {
  if (operator === '<' || operator === '>=') return [Math.ceil(limit)];
  if (operator === '>' || operator === '<=') return [Math.floor(limit) + 1];
  return [Math.ceil(limit), Math.floor(limit) + 1];
}

export function mediaEdges(query: string): number[] {
  const toPx = (value?: string, unit?: string): number =>
    Number(value) * (unit === 'px' ? 1 : EM_PX);
  const named = query.matchAll(
    new RegExp(String.raw`(min-|max-)?(?:device-)?width\s*(:|[<>]?=|[<>])\s*${LENGTH}`, 'g'),
  );
  const leading = query.matchAll(new RegExp(String.raw`${LENGTH}\s*([<>]=?)\s*width`, 'g'));
  const prefixes: Record<string, string> = { 'min-': '>=', 'max-': '<=' };
  return [
    ...[...named].flatMap(([, prefix = '', operator = '', value, unit]) =>
      edgesOf(prefixes[prefix] ?? operator, toPx(value, unit)),
    ),
    ...[...leading].flatMap(([, value, unit, operator = '']) =>
      edgesOf(MIRRORED[operator] ?? operator, toPx(value, unit)),
    ),
  ];
}

/** The widths with which a script seems to compare the viewport's. A wrong guess costs only time. */
export function scriptEdges(source: string): number[] {
  const reads = [...source.matchAll(WIDTH_READ)];
  const nearby = reads.map(({ index }) =>
    source.slice(Math.max(0, index - 40), index + NEARBY_CHARACTERS),
  );
  const code =
    source.length <= SMALL_SCRIPT_CHARACTERS && reads.length > 0 ? source : nearby.join('\n');

  const numberOf = (token: string): number => {
    if (/^\d/.test(token)) return Number(token);
    const name = token.split('.').at(-1)?.replaceAll('$', '\\$') ?? '';
    // A minifier gives one short name to many variables.
    const scope = name.length > 2 ? source : code;
    return Number(
      new RegExp(String.raw`(?<![\w$])${name}\s*[=:]\s*(\d{3,4}|[12]e3)\b`).exec(scope)?.[1],
    );
  };
  const after = code.matchAll(/(?<![=<>])([<>]=?|===?)\s*(\d{3,4}\b|[12]e3\b|[A-Za-z_$][\w$.]*)/g);
  const before = code.matchAll(/\b(\d{3,4}|[12]e3)\s*([<>]=?)/g);
  const comparisons = new Set([
    ...[...after].map(([, operator, token]) => `${operator} ${token}`),
    ...[...before].map(([, token, operator = '']) => `${MIRRORED[operator]} ${token}`),
  ]);
  return [...comparisons].flatMap((comparison) => {
    const [operator = '', token = ''] = comparison.split(' ');
    const limit = numberOf(token);
    return Number.isNaN(limit) ? [] : edgesOf(operator, limit);
  });
}
