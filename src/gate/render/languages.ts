// A translation or a theme shows only in a variant, so its change must not pass unseen in silence.

import type { Config, Variant } from '../../config/schema.ts';
import type { Coverage } from '../../report/schema.ts';

const MAX_ADDED_VARIANTS = 3;
const TRANSLATION =
  /(?:^|\/)(?:locales?|i18n|l10n|lang|languages|translations?|messages)\/(?:.*[/._-])??([a-z]{2}(?:[-_][A-Za-z]{2,4})?)(?:\/.*)?\.(?:json|ya?ml|po|[jt]s|ftl|properties|xlf|php)$/;
const THEME =
  /(?:^|\/)(?:themes\/([\w-]+)|theme[-._]([\w-]+)|([\w-]+)[-._]theme)\.(?:s?css|less|json)$/;
const languageNames = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

function localeOf(path: string): string | undefined {
  const locale = TRANSLATION.exec(path)?.[1]?.replace('_', '-');
  const language = locale?.slice(0, 2);
  // Pages load in English by default.
  return language && language !== 'en' && languageNames.of(language) ? locale : undefined;
}

const speaks = ({ locale = '', name }: Variant, wanted: string): boolean =>
  [locale, name].some((tag) => tag.split('-')[0] === wanted.slice(0, 2));

/** Adds a variant in the language of each changed translation that has none. */
export function withLanguages(config: Config, changedPaths: string[]): Config {
  const locales = [...new Set(changedPaths.flatMap((path) => localeOf(path) ?? []))];
  const added = locales
    .filter((locale) => !config.variants.some((variant) => speaks(variant, locale)))
    .slice(0, MAX_ADDED_VARIANTS)
    .map((locale) => ({ name: locale, locale }));
  return { ...config, variants: [...config.variants, ...added] };
}

/** `differing` holds the routes and variants in which the two sides were not the same. */
export function listUnrendered(
  changedPaths: string[],
  { variants }: Config,
  differing: { route: string; variant?: string }[],
): Coverage[] {
  const isShown = (locale: string): boolean =>
    differing.some(
      ({ route, variant }) =>
        route.split(/[/=]/).includes(locale) ||
        variants.some((each) => each.name === variant && speaks(each, locale)),
    );
  return changedPaths.flatMap((path): Coverage[] => {
    const locale = localeOf(path);
    const isUnseen = locale ? !isShown(locale) : THEME.test(path) && differing.length === 0;
    if (!isUnseen) return [];
    const reason = 'not rendered: no page showed this change. Add a variant that selects it';
    return [{ kind: 'step', subject: `the look of ${path}`, state: 'skipped', reason }];
  });
}
