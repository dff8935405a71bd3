// The policy of a pull request: that of its target branch, with what the pull request adds.

import { type Change, touchedPaths } from '../../change/change.ts';
import { INVALID_POLICY, NEEDS_APPROVAL, POLICY_CHANGE } from '../../checks/ids.ts';
import { type Config, configSchema } from '../../config/schema.ts';
import type { FileMistake } from '../../config/yaml.ts';
import { UsageError } from '../../report/errors.ts';
import { isGuidelineFile } from '../../review/context/guidelines.ts';
import { joinRules, loadBuiltInRules, type Rule } from '../../review/rules.ts';
import { canonical, isSame } from './differences.ts';
import { hasRule, isPolicyFile, type PolicyFiles, readPolicyFiles, rulesOf } from './files.ts';
import { knownRuleIds, type Policy } from './load.ts';

interface Versions {
  builtIn: Rule[];
  /** The tip of the target branch. */
  tip: PolicyFiles;
  base: PolicyFiles;
  head: PolicyFiles;
}

export interface TargetPolicy extends Policy, Versions {
  installing: boolean;
  /** The head's mistakes that are the change's own doing. */
  mistakes: FileMistake[];
  /** The target's mistake, where the head's policy applies because it repairs that. */
  repaired?: FileMistake;
}

async function readVersions(change: Change): Promise<Versions> {
  const builtIn = await loadBuiltInRules();
  const tip = await readPolicyFiles(change, 'policy', builtIn);
  const isAtTip = change.commits.base === change.commits.policy;
  const base = isAtTip ? tip : await readPolicyFiles(change, 'base', builtIn);
  // Once merged, the head's config can name the rules that the target has gained meanwhile.
  const gained = rulesOf(tip).filter(({ id }) => !hasRule(base, id));
  return {
    builtIn,
    tip,
    base,
    head: await readPolicyFiles(change, 'head', [...builtIn, ...gained]),
  };
}

/** The target's items, and those that the head has and the merge base had not. */
function withAdded<T>(
  tip: T[],
  base: T[],
  head: T[],
  nameOf: (item: T) => unknown = (item) => item,
): T[] {
  const known = new Set([...tip, ...base].map(nameOf));
  return [...tip, ...head.filter((item) => !known.has(nameOf(item)))];
}

/** Whether an id meant something before the change: a rule, a guideline file or a step. */
export function isTaken(id: string, { builtIn, tip, base }: Versions): boolean {
  const ids = [
    POLICY_CHANGE,
    INVALID_POLICY,
    NEEDS_APPROVAL,
    ...knownRuleIds([...builtIn, ...rulesOf(tip), ...rulesOf(base)]),
  ];
  const steps = [tip, base].flatMap(({ config }) => config?.steps ?? []);
  return ids.includes(id) || isGuidelineFile(id) || steps.some((step) => step.id === id);
}

function addedRules(versions: Versions, settings: Config['rules']): Rule[] {
  return rulesOf(versions.head).flatMap((rule) => {
    const severity = settings[rule.id] ?? rule.severity;
    if (severity === 'off' || isTaken(rule.id, versions)) return [];
    // A model's error takes the severity of the own rule that it names, so a mild one could excuse it.
    return { ...rule, severity, own: !rule.prose || severity === 'error' };
  });
}

/** `off` is a decision and no way to build, so a branch that is behind follows the target in it. */
function appOf(target: Config, base: Config, head: Config): Config['app'] {
  const isOff = target.app === 'off' || head.app === 'off';
  return isOff && isSame(base.app, head.app) ? target.app : head.app;
}

function extendTarget(versions: Versions, target: Config): Policy {
  const base = versions.base.config ?? target;
  const head = versions.head.config ?? base;
  const config: Config = {
    ...target,
    app: appOf(target, base, head),
    // They must fit the head's own pages and files, as its app must.
    setup: head.setup ?? target.setup,
    storageState: head.storageState ?? target.storageState,
    mocks: head.mocks,
    params: { ...target.params, ...head.params },
    // With no list every page is found, so a list would only narrow the check.
    pages: target.pages && withAdded(target.pages, base.pages ?? [], head.pages ?? []),
    viewports: withAdded(target.viewports, base.viewports, head.viewports),
    designs: withAdded(target.designs, base.designs, head.designs, canonical),
    variants: withAdded(target.variants, base.variants, head.variants, ({ name }) => name),
  };
  const rules = joinRules(versions.builtIn, rulesOf(versions.tip));
  return { config, rules: [...rules, ...addedRules(versions, head.rules)] };
}

/** The head's policy, but for what runs a command or is given a key. */
function adoptHead({ builtIn, tip, head }: Versions, config: Config): Policy {
  const { model, steps, fix } = tip.config ?? configSchema.parse({});
  return { config: { ...config, model, steps, fix }, rules: joinRules(builtIn, rulesOf(head)) };
}

/** Reads git's objects alone. Throws a UsageError where the target's policy is invalid and stays so. */
export async function loadTargetPolicy(change: Change, installing: boolean): Promise<TargetPolicy> {
  const versions = await readVersions(change);
  const { tip, base, head } = versions;
  const changed = touchedPaths(change);
  const isOld = ({ path, problem }: FileMistake): boolean =>
    !changed.includes(path) &&
    base.mistakes.some((old) => old.path === path && old.problem === problem);
  const facts = {
    ...versions,
    installing,
    mistakes: head.mistakes.filter((mistake) => !isOld(mistake)),
  };

  const [broken] = tip.mistakes;
  if (head.config && installing) return { ...facts, ...adoptHead(versions, head.config) };
  if (tip.config && !broken) return { ...facts, ...extendTarget(versions, tip.config) };
  const mendsBase = base.mistakes.length > 0 && changed.some(isPolicyFile);
  const mendsTip = tip.mistakes.every(({ path }) => changed.includes(path));
  if (head.config && head.mistakes.length === 0 && (mendsBase || mendsTip)) {
    // In the head's advisory mode, the repair would pass with no approval.
    const config = { ...head.config, mode: tip.config?.mode ?? 'gate' };
    return { ...facts, ...adoptHead(versions, config), repaired: broken };
  }
  throw new UsageError(
    'bad-policy',
    `The policy on the target branch is invalid. ${broken?.message} Repair it there, or in this change.`,
  );
}
