import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const FOLDER = new URL('../../dist/cli/', import.meta.url);
const read = (name: string): string => readFileSync(new URL(name, FOLDER), 'utf8');

// Node and Vitest find the named exports too, so only the built command would fail.
test('a bundled CommonJS library that is loaded late is taken by its default export', () => {
  const chunks = readdirSync(FOLDER).filter((name) => name.endsWith('.js'));
  const commonJs = chunks.filter((name) => /^export default require_/m.test(read(name)));
  const loads = chunks
    .flatMap((name) => read(name).split('\n'))
    .filter((line) => commonJs.some((name) => line.includes(`import("./${name}")`)));
  expect(loads).not.toEqual([]);
  expect(loads.filter((line) => !line.includes('{ default: '))).toEqual([]);
});
