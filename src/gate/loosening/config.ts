// What each key of the config counts as a loosening. For a key that is not here, any change does.

import { type AppConfig, visitKeys } from '../../config/app.ts';
import type { Config } from '../../config/schema.ts';
import { shorten } from '../../output/plain.ts';
import { SEVERITY_RANK } from '../../report/verdict.ts';
import {
  canonical,
  changedKeys,
  isSame,
  missingFrom,
  wideningGlobs,
} from '../policy/differences.ts';
import type { TargetPolicy } from '../policy/target.ts';
import { findAppEdits } from './apps.ts';
import type { KeyChange, Loosening } from './loosening.ts';
import { findLoweredRules } from './severities.ts';

type Compare<Value> = (before: Value, after: Value, policy: TargetPolicy) => KeyChange[];
type Comparisons = { [Key in keyof Config]?: Compare<Config[Key]> };

const MAX_VALUE_CHARACTERS = 120;

function show(value: unknown): string {
  return shorten(typeof value === 'string' ? value : canonical(value), MAX_VALUE_CHARACTERS);
}

/** Values are not shown, as an unknown one may hold a secret. */
function anyChange(key: string, value: unknown): KeyChange[] {
  return [{ value, deed: `${value === undefined ? 'removes' : 'changes'} ${key}` }];
}

function additions(deed: (item: string) => string): Compare<string[]> {
  return (before, after) =>
    missingFrom(before, after).map((item) => ({
      item,
      deed: deed(show(item)),
      at: [after.indexOf(item)],
    }));
}

function removals<Item>(deed: (item: string) => string): Compare<Item[]> {
  return (before, after) =>
    missingFrom(after, before).map((item) => ({ item, deed: deed(show(item)) }));
}

function removedOrChanged<Item>(noun: string, nameOf: (item: Item) => string): Compare<Item[]> {
  return (before, after) =>
    missingFrom(after, before)
      .map(nameOf)
      .map((item) => {
        const index = after.map(nameOf).indexOf(item);
        const deed = `${index < 0 ? 'removes' : 'changes'} the ${noun} ${show(item)}`;
        return { item, value: after[index], deed, at: [index] };
      });
}

function becomes<Value>(weakest: NoInfer<Value>, deed: string): Compare<Value> {
  return (_, value) => (value === weakest ? [{ value, deed }] : []);
}

const comparePages: Compare<Config['pages']> = (before, after, policy) => {
  if (before)
    return removals((route) => `no longer lists the page ${route}`)(before, after ?? [], policy);
  return [
    { value: after?.toSorted(), deed: 'lists pages, so others are no longer found and checked' },
  ];
};

const compareIgnore: Compare<string[]> = (before, after) =>
  wideningGlobs(before, after).map((item) => ({
    item,
    deed: `has the files ${show(item.replace(/^!/, ''))} ignored`,
    at: [after.indexOf(item)],
  }));

const compareAllow: Compare<Config['allow']> = (before, after) => {
  const scopesOf = (entries: Config['allow']) => entries.map(({ reason: _, ...scope }) => scope);
  const scopes = scopesOf(after);
  return missingFrom(scopesOf(before), scopes).map((item) => {
    const where = `${item.selector ? `in ${show(item.selector)} ` : ''}on ${show(item.route ?? 'every page')}`;
    return { item, deed: `allows ${show(item.rule)} ${where}`, at: [scopes.indexOf(item)] };
  });
};

const compareDesigns: Compare<Config['designs']> = (before, after) =>
  missingFrom(after, before).map((item) => ({
    item,
    deed: `removes or changes the design of ${show(item.route)}`,
  }));

const comparePosters: Compare<Config['posters']> = (before, after, policy) => {
  if (!before) {
    const deed = 'lists posters, so others are no longer found and checked';
    return [{ value: after?.toSorted(), deed }];
  }
  const narrowed = wideningGlobs(after ?? [], before).map((item) => ({
    item,
    deed: `no longer checks the posters ${show(item.replace(/^!/, ''))}`,
  }));
  const mayBePages = wideningGlobs(before, after ?? [])
    .filter((glob) => policy.config.app !== 'off' && !/\.(json|ya?ml|svg)$/i.test(glob))
    .map((item) => ({
      item,
      deed: `takes HTML files in ${show(item.replace(/^!/, ''))} for posters, and no longer for pages`,
    }));
  return [...narrowed, ...mayBePages];
};

const compareNetwork: Compare<Config['network']> = (before, after, policy) =>
  changedKeys(before, after).flatMap((key) => {
    const changes =
      key === 'block'
        ? additions((host) => `blocks requests to ${host}`)(before.block, after.block, policy)
        : anyChange(`network.${key}`, after[key]);
    return changes.map((change) => ({
      ...change,
      item: [key, change.item],
      at: [key, ...(change.at ?? [])],
    }));
  });

const compareModel: Compare<Config['model']> = (before, after) => {
  // A first model only adds findings, but a command would run beside the model's key.
  if (!before) return after?.command ? [{ value: after, deed: 'adds model.command' }] : [];
  return isSame({ ...before, blocks: true }, after) ? [] : anyChange('model', after);
};

const compareFailOn: Compare<Config['failOn']> = (before, value) =>
  SEVERITY_RANK[value] > SEVERITY_RANK[before]
    ? [{ value, deed: `raises failOn from ${before} to ${value}, so fewer findings block` }]
    : [];

const compareExcluded: Compare<Config['excludePages']> = (before, after, policy) =>
  additions((route) => `excludes the pages ${route}`)(before ?? [], after ?? [], policy);

const compareParams: Compare<Config['params']> = (before, after, policy) => {
  const samplesOf = (params: Config['params'] = {}): string[] =>
    Object.entries(params).flatMap(([name, values]) =>
      [values].flat().map((value) => `${name} = ${value}`),
    );
  const compare = removals((sample) => `no longer visits pages with ${sample}`);
  return compare(samplesOf(before), samplesOf(after), policy);
};

/** For keys that stand at the top or in an app. */
const VISIT_COMPARISONS = {
  pages: comparePages,
  excludePages: compareExcluded,
  params: compareParams,
};

const APP_COMPARISONS: { [Key in keyof AppConfig]?: Compare<AppConfig[Key]> } = {
  ...VISIT_COMPARISONS,
  // An app that runs out of time is failed, so no value lets anything pass.
  timeout: () => [],
};

function compareApps(oldConfig: Config, newConfig: Config, policy: TargetPolicy): KeyChange[] {
  const edits = findAppEdits(oldConfig, newConfig);
  if (!edits) return anyChange('app', newConfig.app);
  return edits.flatMap(({ name, before, after, keys, at }) =>
    keys.flatMap((key) => {
      const compare = APP_COMPARISONS[key] as Compare<unknown> | undefined;
      const changes = compare?.(before[key], after[key], policy);
      return (changes ?? anyChange(`app.${key}`, after[key])).map((change) => ({
        ...change,
        item: [name, key, change.item],
        deed: name === '.' ? change.deed : `${change.deed} (app ${show(name)})`,
        at: [...at, key, ...(change.at ?? [])],
      }));
    }),
  );
}

const COMPARISONS: Comparisons = {
  ...VISIT_COMPARISONS,
  viewports: removals((width) => `no longer compares screenshots at ${width} px`),
  variants: removedOrChanged('variant', ({ name }) => name),
  steps: removedOrChanged('step', ({ id }) => id),
  designs: compareDesigns,
  posters: comparePosters,
  ignore: compareIgnore,
  rules: findLoweredRules,
  allow: compareAllow,
  mask: additions((selector) => `masks ${selector}`),
  ignoreConsole: additions((text) => `ignores console errors with "${text}"`),
  network: compareNetwork,
  model: compareModel,
  failOn: compareFailOn,
  mode: becomes('advisory', 'sets mode: advisory, so nothing blocks'),
  visual: becomes('report', 'no longer asks for visual changes to be approved'),
  explore: becomes(false, 'no longer opens the menus and dialogs that a change touched'),
  // A page that runs out of time is failed, so no value lets anything pass.
  pageTimeout: () => [],
};

function compareKey<Key extends keyof Config>(
  key: Key,
  before: Config,
  after: Config,
  policy: TargetPolicy,
): KeyChange[] {
  // With rendering off so far, no setting for it can loosen anything.
  const wasOff = before.app === 'off' && policy.tip.config?.app === 'off';
  if (wasOff && (key === 'app' || key in visitKeys)) return [];
  if (key === 'app') return compareApps(before, after, policy);
  const compare = COMPARISONS[key] as Compare<Config[Key]> | undefined;
  return compare ? compare(before[key], after[key], policy) : anyChange(key, after[key]);
}

export function findConfigLoosenings(policy: TargetPolicy): Loosening[] {
  const before = policy.base.config ?? policy.tip.config;
  const { config: after, configFile } = policy.head;
  // An invalid config has a finding of its own: as the change's mistake, or as its repair.
  if (!before || !after) return [];
  return changedKeys(before, after).flatMap((key) =>
    compareKey(key, before, after, policy).map(({ item, value, deed, at = [] }) => ({
      subject: ['config', key, canonical(item)],
      value,
      message: `The config ${deed}`,
      place: configFile && { path: configFile.path, line: configFile.lineOf([key, ...at]) },
    })),
  );
}
