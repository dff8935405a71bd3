// Proposals as text: which exist, what the files become, and what is refused at sight.

import type { Change } from '../change/change.ts';
import type { ChangeRun } from '../gate/change-run.ts';
import { messageOf } from '../report/errors.ts';
import type { Edit, Finding, Proposal } from '../report/schema.ts';
import { decode } from '../review/lines.ts';
import { combineEdits } from './combine.ts';
import { applyEdits } from './edits.ts';
import { refuseEdits } from './intent/edits.ts';
import { refusePath } from './intent/paths.ts';

/** One proposal for one finding. */
export interface Candidate {
  finding: Finding;
  proposal: Proposal;
}

export function editsOf(candidates: Candidate[]): Edit[] {
  return candidates.flatMap(({ proposal }) => proposal.edits);
}

export function pathsOf(edits: Edit[]): string[] {
  return [...new Set(edits.map(({ path }) => path))];
}

/** How many lines the edits remove and add. */
export function sizeOf(edits: Edit[]): number {
  return edits.reduce(
    (sum, { line, endLine, replacement }) =>
      sum + endLine - line + 1 + replacement.split('\n').length,
    0,
  );
}

/** What the gate itself proposes, the best first. */
export function ownProposals(finding: Finding): Proposal[] {
  const { proposals = [], edits, remedy, views, advice } = finding;
  const isByRule = edits.length > 0 && (remedy ? remedy.by === 'rule' : views.length === 0);
  const byRule: Proposal[] = isByRule ? [{ by: 'rule', summary: advice, edits }] : [];
  return [...proposals, ...byRule].filter(({ by }) => by !== 'undo');
}

/** The head's files with the edits made. Throws where they do not apply, or conflict. */
export async function editFiles(change: Change, edits: Edit[]): Promise<Map<string, Buffer>> {
  const paths = pathsOf(edits);
  const files = await change.readFiles('head', paths);
  return new Map(
    paths.map((path) => {
      const bytes = files.get(path);
      if (!bytes) throw new Error(`the head has no plain file ${path}`);
      const own = edits.filter((edit) => edit.path === path);
      return [path, applyEdits(bytes, combineEdits(decode(bytes), own))];
    }),
  );
}

async function readVersions(change: Change, path: string, fixed: Buffer) {
  const oldPath = change.files.find((file) => file.path === path)?.oldPath ?? path;
  const base = await change.readFile('base', oldPath);
  const head = (await change.readFile('head', path)) as Buffer;
  return { path, base: base && decode(base), head: decode(head), fixed: decode(fixed) };
}

/** Why a proposal is not worth a run of the gate, if it is not. */
export async function screen(
  { change, config }: ChangeRun,
  { finding, proposal }: Candidate,
): Promise<string | undefined> {
  const forbidden = pathsOf(proposal.edits)
    .map((path) => refusePath(path, config))
    .find(Boolean);
  if (forbidden) return forbidden;
  let files: Map<string, Buffer>;
  try {
    files = await editFiles(change, proposal.edits);
  } catch (error) {
    return `It does not apply: ${messageOf(error)}`;
  }
  const versions = await Promise.all(
    [...files].map(([path, fixed]) => readVersions(change, path, fixed)),
  );
  if (versions.every(({ head, fixed }) => head === fixed)) return 'It changes nothing';
  return refuseEdits(versions, finding);
}
