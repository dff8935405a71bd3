import { type Change, touchedPaths } from '../../change/change.ts';
import type { FileMistake } from '../../config/yaml.ts';
import { isContractFile } from '../../contract/contract.ts';
import { type Demand, demandsBeyond, demandsOf } from '../../contract/demands.ts';
import type { ContractFile } from '../../contract/parse.ts';
import { listSome } from '../../output/plain.ts';
import { readContracts, scenariosIn } from '../policy/contracts.ts';
import { firstChangedPlace, type Loosening } from './loosening.ts';

const essenceOf = ({ subject, width, limits }: Demand): unknown => [subject, width, limits];

const nameOf = ({ part }: Demand): string =>
  part.desc ?? ('id' in part ? part.id : undefined) ?? `${part.type} on line ${part.line}`;

async function compareFile(
  change: Change,
  { path, scenarios }: ContractFile,
  head: ContractFile[],
): Promise<Loosening[]> {
  const now = head.find((file) => file.path === path);
  const lost = now?.mistakes.length ? [] : demandsBeyond(scenarios, scenariosIn(head));
  if (lost.length === 0) return [];
  const names = listSome([...new Set(lost.map(nameOf))]);
  return [
    {
      subject: ['contract', path],
      value: [lost.map(essenceOf), now?.scenarios.flatMap(demandsOf).map(essenceOf)],
      message: now
        ? `The contract ${path} drops or changes what it asked for: ${names}`
        : `The contract ${path} is deleted`,
      place: await firstChangedPlace(change, path),
    },
  ];
}

/** What a change takes out of the contracts, and the mistakes that it puts in. */
export async function findContractChanges(
  change: Change,
): Promise<{ loosenings: Loosening[]; mistakes: FileMistake[] }> {
  const changed = touchedPaths(change).filter(isContractFile);
  if (changed.length === 0) return { loosenings: [], mistakes: [] };
  const isChanged = ({ path }: ContractFile): boolean => changed.includes(path);
  const [base, head] = await Promise.all([
    readContracts(change, 'base'),
    readContracts(change, 'head'),
  ]);
  const compared = base.filter(isChanged).map((file) => compareFile(change, file, head));
  return {
    loosenings: (await Promise.all(compared)).flat(),
    mistakes: head.filter(isChanged).flatMap(({ mistakes }) => mistakes.slice(0, 1)),
  };
}
