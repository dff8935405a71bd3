// Takes out of a page's markup and styles what differs between two builds and cannot show.

interface Drawn {
  markup: string;
  styles: string;
}

/** Often the time of the build. */
const MACHINE_TIME = /(<time[^<>]*) datetime="[^"]*"/g;
const TAG = /<[^<>]*>/g;
const CLASSES_OR_SCOPE = / class="[^"]*"| data-astro-cid-\w{8}=""/g;
/** Astro hashes the path of a package's component, and each side is built in its own folder. */
const SCOPE = /(?<=[ ".[])(?:data-astro-cid|astro)-[a-z\d]{8}(?![\w-])/g;

/** Icons make these ids up at random, so that two on a page do not clash. */
const SVG_DEFINITION = /<(?:mask|clipPath|\w+Gradient|filter|pattern)(?= )[^<>]*? id="([\w-]+)"/g;
const ID_OR_REFERENCE = /(?<= id="| href="#|url\(#)[\w-]+(?=[")])/g;

/** One number for one name, in markup and styles alike, so every rule matches what it matched. */
function withNumberedScopes({ markup, styles }: Drawn): Drawn {
  const numbers = new Map<string, string>();
  function numberOf(name: string): string {
    if (!numbers.has(name)) numbers.set(name, `&scope${numbers.size};`);
    return numbers.get(name) as string;
  }
  const inTag = (tag: string): string =>
    tag.replace(CLASSES_OR_SCOPE, (attribute) => attribute.replace(SCOPE, numberOf));
  return {
    markup: markup.replace(TAG, inTag),
    styles: styles.replace(SCOPE, (name) => numbers.get(name) ?? name),
  };
}

/** Only ids that nothing names in another way, so every reference leads where it led. */
function withNumberedIds({ markup, styles }: Drawn): Drawn {
  const ids = [...markup.matchAll(SVG_DEFINITION)].map(([, id = '']) => id);
  if (ids.length === 0) return { markup, styles };
  const otherWords = new Set(`${markup.replace(ID_OR_REFERENCE, '')} ${styles}`.match(/[\w-]+/g));
  const free = ids.filter((id) => !otherWords.has(id));
  const numbers = new Map(free.map((id, index) => [id, `&id${index};`]));
  const inTag = (tag: string): string =>
    tag.replace(ID_OR_REFERENCE, (id) => numbers.get(id) ?? id);
  return { markup: markup.replace(TAG, inTag), styles };
}

export function withoutIncidentals({ markup, styles }: Drawn): Drawn {
  const showsTime = styles.includes('datetime');
  const timeless = showsTime ? markup : markup.replace(MACHINE_TIME, '$1');
  return withNumberedIds(withNumberedScopes({ markup: timeless, styles }));
}

/** A file's name among a page's words loads nothing. */
export const tagsOf = (markup: string): string => markup.match(TAG)?.join('') ?? '';
