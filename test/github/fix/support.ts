import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTwoFilesPatch } from 'diff';
import { publishFix } from '../../../src/github/fix/publish.ts';
import { assembleReport } from '../../../src/report/assemble.ts';
import { createFolder } from '../../support/repo.ts';
import { at, onLine, openShop, overflow, png } from '../support.ts';

export const BRANCH = 'lookgate/fix-pr-1';
export const [WIDE, STOP, LATE] = ['3f9a1c07', '00000005', '00000032'];
export const FINDINGS = [overflow(), onLine(5), onLine(50)];

const EDITS = {
  [WIDE]: { ...at(41, 'site.css'), replacement: 'narrow' },
  [STOP]: { ...at(5), replacement: 'five' },
  [LATE]: { ...at(50), replacement: 'fifty' },
};

function patchOf(shop, edits) {
  const paths = [...new Set(edits.map(({ path }) => path))];
  const patches = paths.map((path) => {
    const before = shop.file(shop.head, path);
    const rows = before.split('\n');
    for (const edit of edits.filter((each) => each.path === path))
      rows[edit.line - 1] = edit.replacement;
    return createTwoFilesPatch(`a/${path}`, `b/${path}`, before, rows.join('\n'));
  });
  return patches.join('');
}

/** The folder that a round would leave, with these findings fixed and the request's others not. */
async function roundFolder(shop, request, { fixed = request.ids, edits = {}, patch, alter }) {
  const editOf = (id) => edits[id] ?? EDITS[id];
  const outcomes = request.ids.map((id) => ({
    id,
    refused: [],
    isOpen: false,
    ...(fixed.includes(id)
      ? { state: 'fixed', fix: { by: 'search', summary: `Mend ${id}`, edits: [editOf(id)] } }
      : { state: 'unfixed', reason: 'Every repair hid a column' }),
    ...(id === WIDE && { before: `images/${id}-before.png`, after: `images/${id}-after.png` }),
  }));
  const commits = { base: 'a'.repeat(40), head: request.head, policy: 'a'.repeat(40) };
  const run = { failOn: 'error', mode: 'gate', commits, trace: [] };
  const report = assembleReport([{ findings: FINDINGS, coverage: [] }], run);
  report.fix = { outcomes, patch: 'fix.patch', verdict: 'pass' };
  const folder = createFolder({
    'fix.patch': patch ?? patchOf(shop, fixed.map(editOf)),
    [`images/${WIDE}-before.png`]: await png('red'),
    [`images/${WIDE}-after.png`]: await png('green'),
  });
  alter?.(report, folder);
  writeFileSync(join(folder, 'report.json'), JSON.stringify(report));
  return folder;
}

/** A shop whose head is blocked by three findings. */
export async function openBlockedShop(options) {
  const shop = await openShop(options);
  const { hub } = shop;
  const clones = new Map();
  await shop.publish(FINDINGS);
  return Object.assign(shop, {
    file: (commit, path) => hub.git.bytes(['show', `${commit}:${path}`]).toString(),
    tip: () => hub.git.resolve(BRANCH),
    lastComment: () => hub.comments(shop.pull).at(-1).body,
    async ask(words = '', user = 'writer') {
      const { fixes } = await shop.handle(hub.comment(shop.pull, user, `/lookgate fix ${words}`));
      return fixes[0];
    },
    async deliver(request, round = {}) {
      const { head } = request;
      if (!clones.has(head)) clones.set(head, await hub.clone({ ref: head, depth: 1 }));
      const folder = await roundFolder(shop, request, round);
      const github = round.github ?? shop.another();
      return publishFix(github, { request, folder, repository: clones.get(head) });
    },
  });
}
