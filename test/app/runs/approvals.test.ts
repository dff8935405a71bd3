import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startHandlers } from './support.ts';

test.each([
  ['alone', ''],
  ['with a command', ', run: "true"'],
])('an approval %s holds until it is given, and again when its files change', async (_, more) => {
  const config = `app: off\nsteps: [{ id: dba, approval: true, paths: [db/**]${more} }]\n`;
  const files = { '.lookgate/config.yml': config };
  const { hub, open, run, deliver, states } = await startHandlers({ files });
  const { head, pull, gate } = await open({ 'db/1.sql': 'select 1;\n' });
  async function push(change: Record<string, string>): Promise<string> {
    const pushed = hub.push('feature', change);
    await deliver('pull_request', hub.pullEvent(pull, 'synchronize'));
    return pushed;
  }
  await run(gate);
  const [{ id, output }] = hub.checks(head);
  expect(output.title).toBe('Blocked: 1 change to approve');
  await deliver('check_run', hub.press(id, 'stranger', 'approve'));
  expect(states(head)).toEqual(['failure']);
  await deliver('check_run', hub.press(id, 'writer', 'approve'));
  expect(states(head)).toEqual(['success']);

  expect(states(await push({ 'notes.txt': 'Unrelated\n' }))).toEqual(['success']);
  const changed = await push({ 'db/1.sql': 'drop table orders;\n' });
  expect(states(changed)).toEqual(['failure']);
  // A comment's time is in whole seconds, and must follow the result's.
  await sleep(1000);
  await deliver('issue_comment', hub.comment(pull, 'writer', '/lookgate approve'));
  expect(states(changed)).toEqual(['success']);
});
