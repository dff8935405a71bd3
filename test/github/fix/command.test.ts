import { expect, test } from 'vitest';
import { handleCommands } from '../../../src/github/commands/handle.ts';
import { reportFixFailure } from '../../../src/github/fix/publish.ts';
import { at, onLine, openShop, overflow, recolouring } from '../support.ts';
import { BRANCH, FINDINGS, LATE, openBlockedShop, STOP, WIDE } from './support.ts';

test('a request names what its words mean, less what is dismissed or no defect', async () => {
  const shop = await openBlockedShop();
  await shop.publish([...FINDINGS, recolouring('a')]);
  expect(shop.summary().body).toContain('`/lookgate fix`');
  await shop.say('writer', `/lookgate dismiss ${LATE} on purpose`);
  const cases = [
    ['', [WIDE, STOP]],
    ['all', [WIDE, STOP]],
    [`\`${STOP}\`, please`, [STOP]],
    [`${STOP},${LATE}`, [STOP, LATE]],
    ['no-debugger', [STOP]],
  ];
  for (const [words, ids] of cases) {
    const request = await shop.ask(words);
    expect(request).toMatchObject({ pull: 1, head: shop.head, by: 'writer' });
    expect(request.ids.toSorted()).toEqual(ids.toSorted());
    await reportFixFailure(shop.github, request, 'The build hangs');
  }
});

test('a stranger, a slip of the pen and an unchecked head start nothing', async () => {
  const shop = await openBlockedShop();
  await shop.publish([...FINDINGS, recolouring('a')]);
  const cases = [
    ['', 'stranger', 'write access'],
    ['3f9a1c0', 'writer', 'has no new finding'],
    ['the header', 'writer', 'by id or by rule'],
    ['c010c010', 'writer', 'is no defect'],
  ];
  for (const [words, user, answer] of cases) {
    expect(await shop.ask(words, user)).toBeUndefined();
    expect(shop.lastComment()).toContain(answer);
  }
  await shop.push();
  expect(await shop.ask()).toBeUndefined();
  expect(shop.lastComment()).toContain('no result here yet');
});

test('in a thread it needs no id, and a job run again asks again only until there is a result', async () => {
  const shop = await openBlockedShop();
  const thread = () => shop.threads().find(({ path }) => path === 'site.css');
  const event = shop.hub.reply(shop.pull, thread().comments[0].id, 'writer', '/lookgate fix');
  const { fixes } = await handleCommands(shop.github, { pull: shop.pull });
  expect(fixes).toMatchObject([{ ids: [WIDE], commentId: event.comment.id }]);

  await reportFixFailure(shop.github, fixes[0], 'The runner was lost @everyone');
  await reportFixFailure(shop.github, fixes[0], 'The runner was lost @everyone');
  expect(thread().comments.at(-1).body).toContain('The runner was lost `@everyone`');
  expect((await shop.handle(event)).fixes).toEqual(fixes);

  await shop.deliver(fixes[0]);
  await reportFixFailure(shop.github, fixes[0], 'Too late');
  expect((await shop.handle(event)).fixes).toEqual([]);
  expect(thread().comments).toHaveLength(4);
  expect(thread().comments.at(-1).body).toContain('Opened #2');
});

test('a request includes one that still waits, which a queue may drop', async () => {
  const shop = await openBlockedShop();
  await shop.ask(WIDE);
  expect((await shop.ask(STOP)).ids).toEqual([WIDE, STOP]);
});

test('a fix pull request is explained, starts no other, and passes only on its merits', async () => {
  const shop = await openBlockedShop();
  const { hub } = shop;
  await shop.deliver(await shop.ask());
  const ofFix = { pull: 2, head: shop.tip() };
  await shop.publish([{ ...recolouring('a'), severity: 'warning', location: at(5) }], ofFix);
  expect(hub.comments(2)[0].body).toContain('This is a fix for #1');
  expect(hub.threads(2)).toEqual([]);

  await shop.publish([onLine(5)], ofFix);
  expect(shop.check(hub.git.resolve(BRANCH)).conclusion).toBe('failure');
  expect(hub.comments(2)[0].body + hub.threads(2)[0].comments[0].body).not.toContain(
    '/lookgate fix',
  );
  const commentId = hub.comment(2, 'writer', '/lookgate fix').comment.id;
  expect((await handleCommands(shop.github, { pull: 2, commentId })).fixes).toEqual([]);
  expect(hub.comments(2).at(-1).body).toContain('on #1');
});

test('the first review calls only a proved fix a fix', async () => {
  const shop = await openShop();
  const edit = (line, replacement = 'x') => ({ ...at(line), replacement });
  const proved = { by: 'search', summary: 'Use max-width', isProved: true };
  await shop.publish([
    overflow({ edits: [edit(2, 'b'), edit(1, 'a')], remedy: proved }),
    onLine(10, { edits: [edit(10), edit(20)], remedy: proved }),
    onLine(30, { edits: [edit(30)], remedy: { ...proved, by: 'undo' } }),
    onLine(40, { edits: [edit(40)] }),
  ]);
  const textAt = (line) => shop.threads().find((thread) => thread.line === line).comments[0].body;
  expect(textAt(2)).toMatch(/Proved fix:\*\* Use max-width.*\n\n```suggestion\na\nb\n```/);
  expect(textAt(10)).toContain('Proved fix');
  expect(textAt(10)).not.toContain('```');
  expect(textAt(30)).toMatch(/take this back.*\n\n```suggestion/);
  expect(textAt(40)).toMatch(/not been tried.*\n\n```suggestion/);
  expect(textAt(30) + textAt(40)).not.toContain('Proved');
});
