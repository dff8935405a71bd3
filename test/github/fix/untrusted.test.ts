import { existsSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRepository } from '../../../src/change/repository.ts';
import { openStore } from '../../../src/change/store.ts';
import { openPatch } from '../../../src/github/fix/patch.ts';
import { descriptionOf } from '../../../src/github/fix/text.ts';
import { createFolder } from '../../support/repo.ts';
import { BareRepository } from '../fake/git.ts';
import { onLine, shown } from '../support.ts';
import { openBlockedShop, STOP } from './support.ts';

const header = (from, to = from) => `diff --git a/${from} b/${to}\n`;
const change = (path, from = 'old', to = 'new') =>
  `${header(path)}--- a/${path}\n+++ b/${path}\n@@ -1 +1 @@\n-${from}\n+${to}\n`;
const addition = (path, mode, text) =>
  `${header(path)}new file mode ${mode}\n--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+${text}\n`;

async function openProject() {
  const root = createFolder({});
  const git = new BareRepository(join(root, '.git'));
  const blob = (input) => git.run(['hash-object', '-w', '--stdin'], { input });
  const entries = [
    ['100644', blob('old\n'), 'site.css'],
    ['100644', blob('old\n'), '.github/workflows/ci.yml'],
    ['100644', blob('old\n'), 'src/a.test.js'],
    ['100755', blob(Buffer.from('caf\xe9\r\n', 'latin1')), 'run me.sh'],
    ['120000', blob('old\n'), 'link'],
    ['160000', 'a'.repeat(40), 'vendor'],
  ];
  const input = entries.map(([mode, id, path]) => `${mode} ${id}\t${path}\n`).join('');
  git.run(['update-index', '--index-info'], { input });
  const head = git.commitTree(git.run(['write-tree']), [], 'Start');
  git.run(['config', 'core.bare', 'false']);
  const store = await openStore(await openRepository(root), createFolder({}));
  const open = (patch) =>
    openPatch(store, { folder: createFolder({ 'fix.patch': patch }), name: 'fix.patch', head });
  return { root, open };
}

test('a patch may only edit the regular files that a fix may edit', async () => {
  const { open } = await openProject();
  const workflow = '.github/workflows/ci.yml';
  const commit = (digit) => `Subproject commit ${digit.repeat(40)}`;
  const cases = [
    [change('site.css') + change(workflow), 'a workflow'],
    [change('src/a.test.js'), 'a test'],
    [`${header(workflow, 'a.css')}rename from ${workflow}\nrename to a.css\n`, 'a workflow'],
    [addition('a.css', '100644', 'a'), 'adds, moves and deletes no file'],
    [addition('b', '120000', 'site.css'), 'adds, moves and deletes no file'],
    [addition('../outside', '100644', 'a'), 'does not apply'],
    [addition('.git/hooks/pre-push', '100755', 'a'), 'does not apply'],
    [change('link'), 'a link or a submodule'],
    [change('vendor', commit('a'), commit('b')), 'a link or a submodule'],
    [`${header('site.css')}old mode 100644\nnew mode 100755\n`, 'keeps the mode'],
    [`${header('site.css')}GIT binary patch\nliteral 0\n`, 'binary'],
    [change('site.css', 'old', 'x'.repeat(2 ** 20)), 'over 1 MB'],
    [change('site.css', 'other'), 'does not apply'],
    [change('site.css', 'old', 'old'), 'changes nothing'],
    ['I would use max-width here.\n', 'does not apply'],
  ];
  for (const [patch, reason] of cases) await expect(open(patch), reason).rejects.toThrow(reason);
});

test('line ends, encoding and mode are kept, and no hook runs', async () => {
  const { root, open } = await openProject();
  const hook = `#!/bin/sh\ntouch '${root}/ran'\n`;
  writeFileSync(join(root, '.git/hooks/post-index-change'), hook, { mode: 0o755 });
  const { files } = await open(
    Buffer.from(change('run me.sh', 'caf\xe9\r', 'th\xe9 \r'), 'latin1'),
  );
  const content = Buffer.from('th\xe9 \r\n', 'latin1');
  expect(files).toEqual([{ path: 'run me.sh', mode: '100755', content }]);
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test('a folder that lies is refused, and nothing is pushed', async () => {
  const shop = await openBlockedShop();
  const request = await shop.ask(STOP);
  const lies = [
    (report) => Object.assign(report.commits, { head: 'b'.repeat(40) }),
    (report) => Object.assign(report, { findings: 'none' }),
    (report, folder) => Object.assign(report.fix, { patch: join(folder, 'fix.patch') }),
    (report) => Object.assign(report.fix.outcomes[0].fix, { by: 'undo' }),
    (_, folder) => {
      renameSync(join(folder, 'fix.patch'), join(folder, 'other'));
      symlinkSync('other', join(folder, 'fix.patch'));
    },
  ];
  for (const alter of lies) {
    expect((await shop.deliver(request, { alter })).outcome, String(alter)).toBe('refused');
    expect(shop.lastComment()).toContain('nothing was pushed');
  }
  expect(shop.tip()).toBeUndefined();
});

test('no text breaks the table, mentions anybody or outgrows a description', () => {
  const describe = (text, amount = 1) => {
    const finding = onLine(1, { message: text, rule: text });
    const fix = { by: 'model', summary: text, edits: [] };
    const row = { id: STOP, finding, state: 'fixed', fix, refused: [], before: 'a', after: 'a' };
    const rows = Array(amount).fill([row, { ...row, state: 'unfixed', reason: text }]);
    const request = { pull: 1, head: 'a'.repeat(40), ids: [], by: 'writer' };
    const pictures = new Map([['a', 'https://example.com/a.png']]);
    return descriptionOf({ request, rows: rows.flat(), pictures });
  };
  const withoutCode = (text) => shown(describe(text)).replace(/<code>.*?<\/code>/g, '');
  const tagsOf = (text) => withoutCode(text).match(/<\/?\w+/g);
  const rest = '@all <img src=x> Closes #7 end';
  for (const bar of ['|', '\\|', '\\\\|', '`|`', '@a|b', '\n\n|']) {
    expect(tagsOf(`${bar} ${rest}`)).toEqual(tagsOf('words'));
    expect(withoutCode(`${bar} ${rest}`)).not.toMatch(/@|#7/);
    expect(shown(describe(`${bar} ${rest}`)).match(/end\b/g)).toHaveLength(7);
  }
  expect(Buffer.byteLength(describe('界'.repeat(9000), 500))).toBeLessThan(60_000);
});
