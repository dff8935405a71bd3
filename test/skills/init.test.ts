import { lstatSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { Kept } from '../../src/cli/init/edits.ts';
import { addServer } from '../../src/cli/init/mcp.ts';
import { placeProtocol } from '../../src/cli/init/protocol.ts';
import { installSkill } from '../../src/cli/init/skills.ts';
import { loadProjectGuidelines } from '../../src/review/context/guidelines.ts';
import { lookgate, MAIN } from '../cli/lookgate.ts';
import { createFolder, createRepo } from '../support/repo.ts';

const SERVER = { command: 'lookgate', args: ['mcp'] };
const START = '<!-- lookgate:start -->';
const END = '<!-- lookgate:end -->';

const init = (cwd: string, env = {}) => lookgate(['init', '--agents'], { cwd, env });
const read = (...path: string[]): string => readFileSync(join(...path), 'utf8');

function rule(id: string): string {
  const examples = { bad: ['alert(1)'], good: ['log(1)'] };
  const paths = ['src/**/*.js'];
  return JSON.stringify({ id, severity: 'error', paths, why: 'No.', regex: 'alert', examples });
}

test("it sets agents up with the project's rules, and a second run changes nothing", async () => {
  const own = '\uFEFF# Shop\r\n\r\nUse tabs.';
  const repo = createRepo({
    'AGENTS.md': own,
    'api/AGENTS.md': 'Check each input.',
    '.cursor/mcp.json': '\uFEFF{}\r\n',
    '.lookgate/rules/no-alert.yml': rule('no-alert'),
    '.lookgate/rules/retired.yml': rule('retired'),
    '.lookgate/config.yml': 'rules: { retired: off }',
  });
  expect((await init(join(repo.dir, 'api'))).exitCode).toBe(0);

  const agents = read(repo.dir, 'AGENTS.md');
  expect(agents.startsWith(`${own}\r\n\r\n${START}`)).toBe(true);
  expect(agents).not.toMatch(/[^\r]\n|retired/);
  expect(agents).toContain('- `src/**/*.js`: `no-alert`\r\n- `api/**`: `api/AGENTS.md`');
  expect(read(repo.dir, 'CLAUDE.md')).toBe('@AGENTS.md\n');
  expect(read(repo.dir, '.cursor/mcp.json')).toMatch(/^\uFEFF\{\r\n {2}"mcpServers"/);
  for (const folder of ['.agents/skills', '.claude/skills']) {
    const names = ['code-validation', 'design-verify', 'poster', 'visual-verify'];
    expect(readdirSync(join(repo.dir, folder))).toEqual(names);
  }
  expect(readdirSync(repo.dir)).not.toContain('.github');
  const guidelines = await loadProjectGuidelines(repo.dir);
  expect(guidelines.map(({ text }) => text)).toEqual(['# Shop\n\nUse tabs.', 'Check each input.']);

  repo.commit();
  expect((await init(repo.dir)).stdout).not.toContain('Wrote');
  expect(repo.git('status', '--short')).toBe('');
});

test.each([
  ['AGENTS.md', 'CLAUDE.md', { 'CLAUDE.md': 'Ours.\n' }],
  ['CLAUDE.md', 'AGENTS.md', { 'AGENTS.md': 'Ours.\n' }],
  ['AGENTS.md', 'docs/agents.md', {}],
])('%s stays a link to %s, with no git', async (link, target, files) => {
  const cwd = createFolder(files);
  symlinkSync(target, join(cwd, link));
  expect((await init(cwd)).exitCode).toBe(0);
  expect(lstatSync(join(cwd, link)).isSymbolicLink()).toBe(true);
  expect(read(cwd, target).split(START)).toHaveLength(2);
  expect(read(cwd, target)).not.toContain('@AGENTS.md');
});

test('what it cannot edit is left alone and named, and the rest is done', async () => {
  const skill = '.claude/skills/poster/SKILL.md';
  const cwd = createFolder({
    '.mcp.json': '{\n"mcpServers": oops }',
    'CLAUDE.md': Buffer.from('Caf\xe9', 'latin1'),
    [skill]: 'Mine',
  });
  const elsewhere = createFolder();
  symlinkSync(elsewhere, join(cwd, '.agents'));
  const { exitCode, stdout, stderr } = await init(cwd);
  expect(exitCode).toBe(2);
  expect(stderr).toContain('.mcp.json was left as it is: line 2 is not valid JSON');
  expect(stderr).toContain('CLAUDE.md was left as it is: it is not UTF-8');
  expect(stderr).toContain('a link leads out of the project');
  expect(stdout).toContain(`Kept  ${skill}: you edited it`);
  expect([read(cwd, '.mcp.json'), read(cwd, skill)]).toEqual(['{\n"mcpServers": oops }', 'Mine']);
  expect(readdirSync(elsewhere)).toEqual([]);
  expect(read(cwd, 'AGENTS.md')).toContain(START);
});

test.each([
  ['the project', 'node_modules/lookgate', ['node', 'node_modules/lookgate/dist/cli/main.js']],
  ['the path', 'bin/lookgate', ['lookgate']],
  ["one run's path", 'cache/node_modules/.bin/lookgate', ['node', MAIN]],
])('the entry starts a Lookgate that is installed in %s', async (place, link, start) => {
  const cwd = createFolder();
  mkdirSync(dirname(join(cwd, link)), { recursive: true });
  symlinkSync(place === 'the project' ? join(MAIN, '../../..') : MAIN, join(cwd, link));
  const env = { PATH: [dirname(join(cwd, link)), process.env.PATH].join(delimiter) };
  await init(cwd, env);
  const { command, args } = JSON.parse(read(cwd, '.mcp.json')).mcpServers.lookgate;
  expect([command, ...args]).toEqual([...start, 'mcp']);
  expect((await execa(command, [...args, '--help'], { cwd, env })).stdout).toContain('Usage:');
});

test.each([
  '{"mcpServers":{"db":{"command":"db","args":[1.0]}}}',
  '{\r\n\t// Ours\r\n\t"mcpServers": {\r\n\t\t"db": { "command": "db" }, // Slow\r\n\t},\r\n}',
  '{ "mcpServers": { /* None yet */ } }',
  '{ "mcpServers": {} }',
  '{ "inputs": [] }',
])('the entry is one insertion into %j', (before) => {
  const edit = addServer('mcpServers', SERVER);
  const after = edit(before);
  const start = [...before].findIndex((character, index) => character !== after[index]);
  expect(after.endsWith(before.slice(start))).toBe(true);
  const errors: [] = [];
  const { mcpServers } = parse(after, errors, { allowTrailingComma: true });
  expect(errors).toEqual([]);
  expect(mcpServers).toEqual({ ...parse(before).mcpServers, lookgate: SERVER });
  expect(edit(after)).toBe(after);
});

test("a user's own entry is kept, and a file of another shape is refused", () => {
  const edit = addServer('servers', SERVER);
  expect(() => edit('{ "servers": { "lookgate": { "command": "mine" } } }')).toThrow(Kept);
  expect(() => edit('{ "servers": [] }')).toThrow('"servers" is not an object');
  expect(() => edit('[]')).toThrow('not a JSON object');
});

test('a newer skill replaces only a copy that nobody edited', () => {
  const old = installSkill('Old\n')(undefined);
  const update = installSkill('New\n');
  expect(update(old.replaceAll('\n', '\r\n'))).toBe(update(undefined).replaceAll('\n', '\r\n'));
  expect(() => update(old.replace('Old', 'Mine'))).toThrow(Kept);
  expect(() => update(`${old}Mine\n`)).toThrow(Kept);
});

test('the protocol is replaced where it stands, and broken markers are refused', () => {
  const place = placeProtocol(`${START}\n$& new\n${END}`);
  expect(place(`A\n${START}\nold\n${END}\nB`)).toBe(`A\n${START}\n$& new\n${END}\nB`);
  for (const text of [START, `${END}\n${START}`, `${START}\n${START}\n${END}`]) {
    expect(() => place(text)).toThrow('or neither');
  }
});
