// Which contracts apply to a change, and which of their parts it adds or withdraws.

import { type Change, touchedPaths, type Version } from '../../change/change.ts';
import { BUILD_FAILED } from '../../checks/ids.ts';
import { coverageOf, isContractFile, type Scenario } from '../../contract/contract.ts';
import { type Demand, demandsBeyond, demandsOf, isImplied } from '../../contract/demands.ts';
import { refuse } from '../../contract/load.ts';
import { type ContractFile, readContract } from '../../contract/parse.ts';
import type { Coverage, Outcome } from '../../report/schema.ts';
import { readerOf } from './files.ts';

export interface ChangeContracts {
  scenarios: Scenario[];
  /** Every file that applies. */
  files: ContractFile[];
}

export async function readContracts(change: Change, version: Version): Promise<ContractFile[]> {
  const paths = (await change.listFiles(version)).filter(isContractFile).sort();
  if (paths.length === 0) return [];
  const read = readerOf(await change.readFiles(version, paths));
  return Promise.all(paths.map((path) => readContract(read, path)));
}

export const scenariosIn = (files: ContractFile[]): Scenario[] =>
  files.flatMap(({ scenarios }) => scenarios);

/** For each width, the scenario with its actions and with only the assertions that the head lacks. */
function superseded(scenario: Scenario, lacking: Demand[], onBase: Demand[]): Scenario[] {
  return scenario.viewports.flatMap((width) => {
    const own = lacking.filter((demand) => demand.scenario === scenario && demand.width === width);
    if (own.length === 0) return [];
    function marked<Part extends Demand['part']>(part: Part): Part[] {
      const demand = own.find((one) => one.part === part);
      // What the target has gained since the branch left it is not the change's to withdraw.
      return demand ? [{ ...part, isWithdrawn: isImplied(demand, onBase) || undefined }] : [];
    }
    const steps = scenario.steps.map(({ desc, action, assertions }) => ({
      desc,
      action: action && (marked(action)[0] ?? action),
      assertions: assertions.flatMap(marked),
    }));
    return { ...scenario, viewports: [width], steps, isSuperseded: true };
  });
}

/** Throws a UsageError for an invalid file, but for a pull request, where that is a finding. */
export async function contractsOf(change: Change): Promise<ChangeContracts> {
  const head = await readContracts(change, 'head');
  const base = scenariosIn(await readContracts(change, 'base'));
  const tip = change.commits.policy ? await readContracts(change, 'policy') : undefined;
  if (!tip) refuse(head.flatMap(({ mistakes }) => mistakes));

  const changed = touchedPaths(change);
  const isChanged = ({ path }: { path: string }): boolean => changed.includes(path);
  const edited = scenariosIn(head.filter(isChanged));
  for (const { part, width } of demandsBeyond(edited, base)) {
    part.addedAt = [...(part.addedAt ?? []), width];
  }
  const kept = (tip ?? head).filter((file) => !isChanged(file));
  const replaced = scenariosIn(tip?.filter(isChanged) ?? []);
  const lacking = demandsBeyond(replaced, [...edited, ...scenariosIn(kept)]);
  const onBase = base.flatMap(demandsOf);
  return {
    files: [...kept, ...head.filter(isChanged)],
    scenarios: [
      ...scenariosIn(kept),
      ...edited.map((scenario) => ({ ...scenario, isEdited: true })),
      ...replaced.flatMap((scenario) => superseded(scenario, lacking, onBase)),
    ],
  };
}

function explainNoRun({ findings, coverage }: Outcome): [Coverage['state'], string] {
  const steps = coverage.filter(({ kind }) => kind === 'step');
  const isBroken =
    findings.some(({ rule }) => rule === BUILD_FAILED) ||
    steps.some(({ state }) => state === 'failed');
  if (isBroken) return ['failed', 'its app could not be checked'];
  return [
    'skipped',
    steps.find(({ reason }) => reason)?.reason ?? 'it has no scenario for any app',
  ];
}

/** Adds the contracts that no page's visit has accounted for. */
export function withEveryContract(outcome: Outcome, { files }: ChangeContracts): Outcome {
  const told = outcome.coverage.filter(({ kind }) => kind === 'contract');
  const rest = files.flatMap((file) => {
    const [mistake] = file.mistakes;
    // Where the change is to blame, a finding blocks. Else the fault is the target branch's.
    if (mistake) return coverageOf(file, 'skipped', `it is invalid. ${mistake.message}`);
    const isTold = told.some(({ subject }) => subject === file.path);
    return isTold ? [] : coverageOf(file, ...explainNoRun(outcome));
  });
  return { ...outcome, coverage: [...outcome.coverage, ...rest] };
}
