import type { Change, Hunk } from '../../change/change.ts';
import type { Config } from '../../config/schema.ts';
import { findMoves } from '../moved.ts';
import { type Rule, selectRules, toProseRule } from '../rules.ts';
import type { Reading, Source } from '../sources.ts';
import type { ProseRule, RelatedCode, ReviewTask, TaskPart } from '../task.ts';
import { cutLine, endOfBlock, linesOf, renderDiff } from './excerpt.ts';
import { loadCommittedGuidelines, loadProjectGuidelines } from './guidelines.ts';
import { type HeadRepository, type MaskedVersions, maskVersions } from './repository.ts';
import { indexSymbols, type Place, type SymbolIndex, symbolsIn } from './symbols.ts';

/** Of related code in one chunk, shared among its files. About 3,000 tokens. */
const RELATED_CHARACTERS = 12_000;
const MAX_DEFINITION_LINES = 25;
const MAX_CALLERS = 3;
/** A name with more definitions than this, such as `render`, leads to strangers. */
const MAX_DEFINITIONS = 2;

export interface TaskSources {
  change: Change;
  config: Config;
  rules: Rule[];
  reading: Reading;
  repository: HeadRepository;
}

/** The prose rules and guideline files for a path, at the config's severities. */
async function loadProseRules({
  change,
  config,
  rules,
}: TaskSources): Promise<(path: string) => ProseRule[]> {
  const guidelines = change.commits.policy
    ? await loadCommittedGuidelines(change, 'policy')
    : await loadProjectGuidelines(change.root);
  const rulesFor = selectRules(
    rules.filter(({ prose }) => prose),
    config.rules,
  );
  return (path) => [
    ...rulesFor(path).map(toProseRule),
    ...guidelines.flatMap(({ id, text, own, severity, appliesTo }) => {
      const set = config.rules[id] ?? severity;
      return set !== 'off' && appliesTo(path) ? [{ id, text, own, severity: set }] : [];
    }),
  ];
}

type Lead = Pick<RelatedCode, 'kind' | 'symbol'> & Place;

function findLeads(
  path: string,
  hunks: Hunk[],
  versions: MaskedVersions,
  symbols: SymbolIndex,
): Lead[] {
  const { changed, used } = symbolsIn(versions.base, versions.head, hunks);
  const isElsewhere = (place: Place): boolean =>
    place.path !== path ||
    !hunks.some(
      ({ head }) => place.index + 1 >= head.start && place.index + 1 < head.start + head.count,
    );
  const definitionsOf = (symbol: string): Place[] => symbols.definitions.get(symbol) ?? [];
  const isDistinct = (symbol: string): boolean => definitionsOf(symbol).length <= MAX_DEFINITIONS;

  const callers = [...changed].filter(isDistinct).flatMap((symbol) => {
    const places = (symbols.callers.get(symbol) ?? []).filter(isElsewhere).slice(0, MAX_CALLERS);
    return places.map((place): Lead => ({ kind: 'caller', symbol, ...place }));
  });
  const definitions = [...used].filter(isDistinct).flatMap((symbol) =>
    definitionsOf(symbol)
      .filter(isElsewhere)
      .map((place): Lead => ({ kind: 'definition', symbol, ...place })),
  );
  // In turns, so that the budget does not all go to one kind.
  const turns = Array.from({ length: Math.max(callers.length, definitions.length) }, (_, at) => [
    callers[at],
    definitions[at],
  ]);
  return turns.flat().filter((lead) => lead !== undefined);
}

export async function buildTasks(sources: TaskSources): Promise<ReviewTask[]> {
  const { change, reading, repository } = sources;
  const symbols = indexSymbols(await repository.rawTexts());
  const rulesFor = await loadProseRules(sources);
  const versionsOf = new Map<Source, MaskedVersions>();
  const deleted = reading.bystanders.filter(({ contents }) => !contents.head);
  for (const source of [...reading.sources, ...deleted])
    versionsOf.set(source, await maskVersions(source));
  const movedIn = findMoves(
    [...versionsOf].map(([{ contents, hunks }, { base, head }]) => {
      const whole = { base: { start: 1, count: base.length }, head: { start: 1, count: 0 } };
      return { base, head, hunks: contents.head ? hunks : [whole] };
    }),
  );
  const linesByPath = new Map<string, string[]>();

  async function follow(leads: Lead[], budget: number): Promise<RelatedCode[]> {
    const related: RelatedCode[] = [];
    let left = budget;
    for (const { kind, symbol, path, index } of leads) {
      const lines = linesByPath.get(path) ?? linesOf((await repository.readFile(path)) ?? '');
      linesByPath.set(path, lines);
      const first = kind === 'caller' ? Math.max(0, index - 2) : index;
      const last =
        kind === 'caller' ? index + 2 : endOfBlock(lines, index, index + MAX_DEFINITION_LINES);
      const code = lines
        .slice(first, last + 1)
        .map(cutLine)
        .join('\n');
      left -= code.length;
      if (left < 0) break;
      related.push({ kind, symbol, path, line: first + 1, code });
    }
    return related;
  }

  const tasks: ReviewTask[] = [];
  for (const chunk of reading.chunks) {
    const parts: TaskPart[] = [];
    const edited = chunk.parts.filter(({ hunks }) => hunks.length > 0);
    for (const { source, hunks } of edited) {
      const versions = versionsOf.get(source) as MaskedVersions;
      const { file } = source;
      const leads = findLeads(file.path, hunks, versions, symbols);
      parts.push({
        file,
        hunks,
        text: versions.text,
        diff: renderDiff(versions.base, versions.head, hunks),
        movedLines: [...movedIn({ ...versions, hunks })],
        rules: rulesFor(file.path),
        related: await follow(leads, RELATED_CHARACTERS / edited.length),
      });
    }
    if (parts.length > 0) tasks.push({ parts, changedFiles: change.files });
  }
  return tasks;
}
