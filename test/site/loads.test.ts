import { expect, test } from 'vitest';
import { findUntouchedPages } from '../../src/site/loads.ts';
import { findServedChanges } from '../../src/site/served-changes.ts';
import { createFolder } from '../support/repo.ts';

const siteOf = (files) => ({ folder: createFolder(files), dir: '', isPlain: true });

async function isTouched(markup, changed, others = {}) {
  const files = { 'page.html': markup, [changed]: '', ...others };
  const pages = Object.keys(files).filter((path) => path.endsWith('.html'));
  return !(await findUntouchedPages(siteOf(files), pages, [changed])).has('page.html');
}

test.each([
  ['<img src="photo (1).jpg">', 'photo (1).jpg'],
  ['<img src="my%20logo%402x.png">', 'my logo@2x.png'],
  ['<img src="/avatars/17">', 'avatars/17'],
  ['<iframe src="demo/"></iframe>', 'demo/index.html'],
  ['<object data="/demo"></object>', 'demo.css', { 'demo.html': '<link href="demo.css">' }],
  ['<script>fetch("/parts/menu")</script>', 'parts/menu.html'],
  [
    '<a href="tab.html">Tab</a><script>fetch(link.href)</script>',
    'tab.html',
    { 'tab.html': '<p>' },
  ],
  [
    '<script>img.src = img.src.replace("small", "large")</script>',
    'large.png',
    { 'other.html': '<img src="large.png">' },
  ],
])('%s loads %s', async (markup, changed, others = {}) => {
  expect(await isTouched(markup, changed, others)).toBe(true);
});

test.each([
  ['<a class="more" href="next.html">Next</a><script>start()</script>', 'next.html'],
  ['<link rel="next" href="next.html">', 'next.html'],
  ['<img src="data.png">', 'a.png'],
])('%s does not load %s', async (markup, changed) => {
  expect(await isTouched(markup, changed)).toBe(false);
});

test('a very long word is read in one pass', async () => {
  expect(await isTouched(`<script>"${'a0'.repeat(500_000)} "</script>`, 'next.html')).toBe(false);
});

test('a library that is committed under node_modules is part of a plain site', async () => {
  const [base, head] = ['a', 'b'].map((text) =>
    siteOf({ 'package.json': '{}', 'node_modules/ui/ui.css': text }),
  );
  expect(await findServedChanges(base, head)).toEqual(['node_modules/ui/ui.css']);
});
