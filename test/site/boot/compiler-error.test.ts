import { expect, test } from 'vitest';
import { findCompilerError } from '../../../src/site/boot/compiler-error.ts';
import { createFolder } from '../../support/repo.ts';

const CODE = "import a from './a.js';\n\nconst x = ;\nlast();\n";
const NAMES = [
  'src/Home.vue',
  'app/(shop)/[id]/page.tsx',
  'main.py',
  'views.py',
  'a.scss',
  'a.php',
];

function errorIn(log) {
  const files = Object.fromEntries(NAMES.map((name) => [`web/${name}`, CODE]));
  const checkout = createFolder({ ...files, 'web/a.njk': `---\ntitle: A\n---\n${CODE}` });
  const { message, location } = findCompilerError(log, checkout, 'web');
  return [location && `${location.path}:${location.line}`, message];
}

test.each([
  [
    '✗ Build failed in 1.5s\nerror during build:\n[vite:vue] Unexpected token (3:10)\n./web/src/Home.vue\n3  |  const x = ;\n   |            ^',
    'web/src/Home.vue:3',
    '[vite:vue] Unexpected token (3:10)',
  ],
  [
    'error during build:\nCould not resolve "./a.js" from "src/Home.vue"\nfile: ./web/src/Home.vue',
    'web/src/Home.vue:1',
    'Could not resolve "./a.js" from "src/Home.vue"',
  ],
  [
    'error during build:\nCould not load ./web/lib/a.js (imported by src/Home.vue): ENOENT',
    'web/src/Home.vue:1',
    expect.stringContaining('Could not load'),
  ],
  [
    "Failed to compile.\n\n./app/(shop)/[id]/page.tsx:4:1\nType error: Cannot find name 'last'.",
    'web/app/(shop)/[id]/page.tsx:4',
    "Type error: Cannot find name 'last'.",
  ],
  [
    'src/Home.vue(4,1): error TS2304: No such name.',
    'web/src/Home.vue:4',
    'src/Home.vue(4,1): error TS2304: No such name.',
  ],
  [
    'Failed to compile.\n\n./src/Home.vue\n1:1  Warning: Unused.\n\n./a.scss\n4:1  Error: No quotes.',
    'web/a.scss:4',
    expect.stringContaining('Error: No quotes.'),
  ],
  [
    'Traceback (most recent call last):\n  File "./web/main.py", line 1, in <module>\n  File "./web/views.py", line 4, in f\nNameError: no last',
    'web/views.py:4',
    'NameError: no last',
  ],
  [
    'Parse error: syntax error in a.php on line 3',
    'web/a.php:3',
    expect.stringContaining('syntax'),
  ],
  [
    '[11ty] Eleventy Fatal Error (CLI):\n[11ty] 2. (./a.njk) [Line 3, Column 7]\n[11ty]   unexpected token',
    'web/a.njk:6',
    expect.stringContaining('unexpected token'),
  ],
])('reads %j', (log, place, message) => {
  expect(errorIn(log)).toEqual([place, message]);
});

test.each([
  ['built code', 'ReferenceError: a is not defined\n    at ./dist/all.mjs:2:3'],
  ['a line that the file does not have', 'Error: no\nfile: src/Home.vue:90:1'],
  ['other code than the file has', 'Error: no\nfile: src/Home.vue:1:1\n1 | const x = ;\n  |   ^'],
  ['a warning', 'warning src/Home.vue:1:1 unused\nError: no space left'],
])('gives no line for %s', (_, log) => {
  expect(errorIn(log)[0]).toBeUndefined();
});
