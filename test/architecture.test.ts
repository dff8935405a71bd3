import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Lang, parse } from '@ast-grep/napi';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';

/** A folder of src/ imports only from itself and from the rows above its own. */
const ROWS = [
  ['report'],
  ['config', 'sandbox'],
  ['change', 'model', 'browser', 'images'],
  ['site', 'checks', 'compare', 'review', 'output'],
  ['probe'],
  ['pages'],
  ['contract', 'poster', 'design'],
  ['gate'],
  ['fix'],
  ['learn'],
  ['github'],
  ['app', 'mcp'],
  ['cli'],
  ['index.ts'],
];

const SOURCE = fileURLToPath(new URL('../src', import.meta.url));

function folderOf(path: string): string {
  return path.split('/')[0] ?? path;
}

function rowOf(path: string): number {
  return ROWS.findIndex((row) => row.includes(folderOf(path)));
}

function relativeImports(code: string): string[] {
  const inStatement = { any: [{ kind: 'import_statement' }, { kind: 'export_statement' }] };
  const inCall = { kind: 'arguments', follows: { kind: 'import' } };
  const rule = { kind: 'string', inside: { any: [inStatement, inCall] } };
  const strings = parse(Lang.TypeScript, code).root().findAll({ rule });
  return strings.map((node) => node.text().slice(1, -1)).filter((path) => path.startsWith('.'));
}

function importsOf(file: string, code: string): string[] {
  return relativeImports(code).map((path) => posix.join(posix.dirname(file), path));
}

function violations(file: string, code: string): string[] {
  if (rowOf(file) === -1) return [`${file} is in no known folder`];
  return importsOf(file, code)
    .filter((target) => folderOf(target) !== folderOf(file))
    .filter((target) => rowOf(target) === -1 || rowOf(target) >= rowOf(file))
    .map((target) => `${file} imports ${target}`);
}

/** Type-only and dynamic imports count: a reader has to follow those too. */
function cycles(sources: Record<string, string>): string[] {
  const found: string[] = [];
  const visited = new Set<string>();
  function visit(file: string, trail: string[]): void {
    if (trail.includes(file)) found.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (visited.has(file)) return;
    visited.add(file);
    for (const target of importsOf(file, sources[file] ?? '')) visit(target, [...trail, file]);
  }
  for (const file of Object.keys(sources)) visit(file, []);
  return found;
}

const FILES = globSync('**/*.ts', { cwd: SOURCE });
const SOURCES = Object.fromEntries(
  FILES.map((file) => [file, readFileSync(`${SOURCE}/${file}`, 'utf8')]),
);

test('every folder imports only from the rows above its own', () => {
  expect(FILES).toContain('report/schema.ts');
  expect(Object.entries(SOURCES).flatMap(([file, code]) => violations(file, code))).toEqual([]);
});

test('no files import each other in a cycle', () => {
  expect(cycles(SOURCES)).toEqual([]);
});

test('finds a cycle through a type and a dynamic import', () => {
  const sources = {
    'a.ts': "import './b.ts';",
    'b.ts': "import type { C } from './inner/c.ts';",
    'inner/c.ts': "await import('../b.ts');",
  };
  expect(cycles(sources)).toEqual(['b.ts → inner/c.ts → b.ts']);
});

test('two ways to one file are no cycle', () => {
  const sources = { 'a.ts': "import './b.ts'; import './c.ts';", 'b.ts': "import './c.ts';" };
  expect(cycles(sources)).toEqual([]);
});

test.each([
  ['a lower row', "import { a } from '../gate/a.ts';", 'gate/a.ts'],
  ['its own row', "import type { A } from '../site/a.ts';", 'site/a.ts'],
  ['a re-export', "export * from '../cli/a.ts';", 'cli/a.ts'],
  ['a dynamic import', "await import('../fix/a.ts');", 'fix/a.ts'],
  ['the library entry', "import '../index.ts';", 'index.ts'],
  ['outside src', "import '../../test/a.ts';", '../test/a.ts'],
])('refuses %s', (_, code, target) => {
  expect(violations('checks/a.ts', code)).toEqual([`checks/a.ts imports ${target}`]);
});

test('refuses an unknown folder', () => {
  expect(violations('utils/a.ts', '')).toEqual(['utils/a.ts is in no known folder']);
});

test('allows rows above, the same folder and packages', () => {
  const code = "import '../report/a.ts'; import './b.ts'; import 'zod';";
  expect(violations('checks/a.ts', code)).toEqual([]);
});
