// The part of AGENTS.md that `init --agents` owns.

import { findRepositoryRoot } from '../../change/repository.ts';
import { loadConfig } from '../../config/load.ts';
import { code } from '../../output/markdown-text.ts';
import {
  type Guideline,
  loadProjectGuidelines,
  PROTOCOL_END,
  PROTOCOL_START,
} from '../../review/context/guidelines.ts';
import { loadRules, RULES_FOLDER } from '../../review/rules.ts';
import { appendParagraph, type Edit, withLineEndsOf } from './edits.ts';
import { type Launch, shellCommand } from './launch.ts';

/** An agent reads all of this at every start. */
const MAX_ROWS = 20;
/** Agents read these by themselves. */
const ROOT_GUIDELINES = ['AGENTS.md', 'CLAUDE.md'];

export interface Scoped {
  id: string;
  paths: string[];
}

function pathsOf({ scope: { folder, globs } }: Guideline): string[] {
  return (globs.length > 0 ? globs : ['**']).map((glob) => folder + glob);
}

/** The project's own rules and guideline files, without those that the config turns off. */
export async function loadProjectRules(root: string): Promise<Scoped[]> {
  const [rules, config] = await Promise.all([loadRules(root), loadConfig(root)]);
  const guidelines = (await findRepositoryRoot(root)) ? await loadProjectGuidelines(root) : [];
  const files = guidelines
    .filter(({ id }) => !ROOT_GUIDELINES.includes(id))
    .map((guideline) => ({ id: guideline.id, paths: pathsOf(guideline) }))
    .sort((one, other) => (one.id < other.id ? -1 : 1));
  return [...rules.filter(({ own }) => own), ...files].filter(
    ({ id }) => config.rules[id] !== 'off',
  );
}

function rowsOf(rules: Scoped[]): string[] {
  const idsByPaths = new Map<string, string[]>();
  for (const { id, paths } of rules) {
    const key = paths.map(code).join(', ');
    idsByPaths.set(key, [...(idsByPaths.get(key) ?? []), code(id)]);
  }
  const rows = [...idsByPaths].map(([paths, ids]) => `- ${paths}: ${ids.join(', ')}`);
  if (rows.length <= MAX_ROWS) return rows;
  return [...rows.slice(0, MAX_ROWS), `- ${rows.length - MAX_ROWS} more, which that command lists`];
}

export function protocolOf(rules: Scoped[], launch: Launch): string {
  const command = `Here and in the skills, \`lookgate\` stands for ${code(shellCommand(launch))}, from this folder. `;
  const own = `The project's own are in \`${RULES_FOLDER}/\`, or in the file named. Read those for your paths:`;
  return [
    PROTOCOL_START,
    '## Lookgate',
    `${launch.from === 'path' ? '' : command}Never run Lookgate through \`npx\`.`,
    'Before you edit, load the rules for those files: `lookgate rules --for PATH...`, or the MCP tool `rules`.',
    ...(rules.length > 0 ? [own, rowsOf(rules).join('\n')] : []),
    'No task is done before it passes two gates. Their steps are in `.agents/skills/NAME/SKILL.md`.',
    [
      '1. `code-validation`, for every change: a fresh reviewer holds the changed lines against the rules.',
      '2. `visual-verify`, if a page can look or act differently: a contract passes in a real browser.',
    ].join('\n'),
    'Use `design-verify` too if there is a design, and `poster` to make a poster or a card.',
    'Never loosen a rule or a contract to pass. Never claim a check that did not run: exit codes 2 and 3 are no pass.',
    '`lookgate init --agents` rewrites this section, so keep your own text outside its markers.',
    PROTOCOL_END,
  ].join('\n\n');
}

/** A marker counts only on a line of its own, so that a text can speak of one. */
function offsetsOf(marker: string, text: string): number[] {
  return [...text.matchAll(new RegExp(`^${marker}(?=[ \\t]*$)`, 'gm'))].map(({ index }) => index);
}

export function placeProtocol(protocol: string): Edit {
  return (text = '') => {
    const [start, ...moreStarts] = offsetsOf(PROTOCOL_START, text);
    const [end, ...moreEnds] = offsetsOf(PROTOCOL_END, text);
    if (start === undefined && end === undefined) return appendParagraph(text, protocol);
    const isRepeated = moreStarts.length + moreEnds.length > 0;
    if (start === undefined || end === undefined || end < start || isRepeated) {
      throw new Error(
        `it must have one ${PROTOCOL_START} and then one ${PROTOCOL_END}, or neither`,
      );
    }
    const rest = text.slice(end + PROTOCOL_END.length);
    return text.slice(0, start) + withLineEndsOf(text, protocol) + rest;
  };
}

/** Claude Code reads CLAUDE.md. It has the protocol already if one file is a link to the other. */
export function importProtocol(text: string = ''): string {
  const isImported = /(^|\s)@(\.\/)?AGENTS\.md\b/.test(text);
  // Where git cannot make links, it writes a file that holds the target's name.
  const isLinkAsText = text === 'AGENTS.md';
  const hasProtocol = offsetsOf(PROTOCOL_START, text).length > 0;
  return isImported || isLinkAsText || hasProtocol ? text : appendParagraph(text, '@AGENTS.md');
}
