// A translation or a theme shows only in a variant, so its change must not pass unseen in silence.

import type { Config, Variant } from '../../config/schema.ts';
import type { PagesOutcome } from '../../pages/pages.ts';
import type { Coverage } from '../../report/schema.ts';

const UNRENDERED = 'not rendered: no page is known to show it. Add a variant that selects it';
const MAX_ADDED_VARIANTS = 3;
const TRANSLATION =
  /(?:^|\/)(?:locales?|i18n|l10n|lang|languages|translations?|messages)\/(?:.*[/._-])??([a-z]{2}(?:[-_][A-Za-z]{2,4})?)(?:\/.*)?\.(?:json|ya?ml|po|[jt]s|ftl|properties|xlf|php)$/;
const THEME =
  /(?:^|\/)(?:themes?\/(dark)\/.+|themes\/_?([\w-]+)|_?theme[-._]([\w-]+)|_?([\w-]+)[-._]theme|_?(dark)(?:-?mode)?)(?:\.min)?\.(?:s?css|sass|less|json)$/;
/** Pages load with these, or they hold what all themes share. */
const USUAL_THEME = /^(default|light|base|main|index|common|shared|variables)$/;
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

const themeOf = (path: string): string | undefined => THEME.exec(path)?.slice(1).find(Boolean);

function selects({ name, colorScheme, storage, cookies, query }: Variant, theme: string): boolean {
  return JSON.stringify([name, colorScheme, storage, cookies, query]).includes(theme);
}

/** `differing` holds the routes and variants in which the two sides were not the same. */
export function listUnrendered(
  changedPaths: string[],
  { variants }: Config,
  differing: PagesOutcome['differing'],
): Coverage[] {
  const variantOf = (name: string): Variant =>
    variants.find((variant) => variant.name === name) ?? { name };
  // An app may take its language from elsewhere than the variant does.
  const showsLanguage = (locale: string): boolean =>
    differing.some(
      ({ route, variant, isReworded }) =>
        route.split(/[/=]/).includes(locale) || (isReworded && speaks(variantOf(variant), locale)),
    );
  // Beside other changes, a page that differs may owe it to those.
  const showsTheme = (theme: string): boolean =>
    changedPaths.length === 1 || USUAL_THEME.test(theme)
      ? differing.length > 0
      : differing.some(({ variant }) => selects(variantOf(variant), theme));
  return changedPaths.flatMap((path): Coverage[] => {
    const [locale, theme] = [localeOf(path), themeOf(path)];
    const isShown = locale ? showsLanguage(locale) : !theme || showsTheme(theme);
    if (isShown) return [];
    return [{ kind: 'step', subject: `the look of ${path}`, state: 'skipped', reason: UNRENDERED }];
  });
}

export const isUnrendered = ({ reason }: Coverage): boolean => reason === UNRENDERED;
