import { expect, test } from 'vitest';
import { loadGuidelines } from '../../../src/review/context/guidelines.ts';

const FILES = {
  'AGENTS.md': 'Money is in cents.',
  'CLAUDE.md': '@AGENTS.md\n',
  'api/CLAUDE.md': 'Validate input.',
  'web/.cursor/rules/ui.mdc':
    '---\r\nglobs: *.{tsx,css}, lib/**\r\nalwaysApply: false\r\n---\r\nUse tokens.',
  '.cursor/rules/all.mdc': '---\nglobs: ["*.py"]\nalwaysApply: true\n---\nBe brief.',
  '.github/copilot-instructions.md': 'Write tests.',
  '.github/instructions/sql.instructions.md': '---\napplyTo: "**/*.sql"\n---\nName columns.',
  'node_modules/x/AGENTS.md': 'Not ours.',
  'docs/NOT-AGENTS.md': 'Not a guideline.',
};
const EVERYWHERE = ['Money is in cents.', 'Be brief.', 'Write tests.'];

test.each([
  ['main.go', []],
  ['api/users.py', ['Validate input.']],
  ['apiary/db/schema.sql', ['Name columns.']],
  ['web/src/Card.tsx', ['Use tokens.']],
  ['web/lib/a.js', ['Use tokens.']],
  ['other/Card.tsx', []],
])('the guidelines for %s', async (path, own) => {
  const guidelines = await loadGuidelines({
    listFiles: async () => Object.keys(FILES),
    readFile: async (name) => FILES[name],
  });
  const texts = guidelines.filter(({ appliesTo }) => appliesTo(path)).map(({ text }) => text);
  expect(texts.sort()).toEqual([...EVERYWHERE, ...own].sort());
});
