import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createFolder } from '../support/repo.ts';
import { claim, manyTasks, run, setEnv } from './support.ts';

function agent(script: string): string[] {
  const start = "const fs = require('fs'); const prompt = fs.readFileSync(0, 'utf8');";
  return [process.execPath, '-e', `${start} ${script}`];
}

/** In a container with no init, a process that has ended stays listed as a zombie. */
function isRunning(pid: string): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('an agent reviews, repairs and disproves, in an empty folder with no other secret', async () => {
  setEnv({ OPENAI_API_KEY: 'not-a-real-key', GITHUB_TOKEN: 'not-a-token', AGENT_KEY: 'agent-key' });
  const log = join(createFolder(), 'log.json');
  const command = agent(`
    const seen = { cwd: process.cwd(), files: fs.readdirSync('.'), env: Object.keys(process.env) };
    fs.writeFileSync(${JSON.stringify(log)}, JSON.stringify(seen));
    if (prompt.includes('## The claims')) console.log('{"verdicts":[{"claim":1,"reason":"","holds":true}]}');
    else if (prompt.includes('You answered:\\n\\nHm.')) console.log('${JSON.stringify({ findings: [claim()] })}');
    else console.log('Hm.');
  `);
  const { findings, usage } = await run(undefined, { model: { command, env: ['AGENT_KEY'] } });
  expect(findings.map(({ location }) => location?.line)).toEqual([2]);
  expect(usage.tokens).toBeGreaterThan(1000);
  const { cwd, files, env } = JSON.parse(readFileSync(log, 'utf8'));
  expect(files).toEqual([]);
  expect(existsSync(cwd)).toBe(false);
  expect(env.filter((name: string) => /KEY|TOKEN/.test(name))).toEqual(['AGENT_KEY']);
});

test('a failing agent is quoted without its credentials', async () => {
  setEnv({ AGENT_KEY: 'agent-key' });
  const command = agent("console.error('Bad ' + process.env.AGENT_KEY); process.exit(4);");
  const { failed } = await run(undefined, { model: { command, env: ['AGENT_KEY'] } });
  expect(failed.get('a.js')).toBe('model.command ended with exit code 4. Bad [hidden]');
});

test('an agent that is not installed fails every chunk', async () => {
  const { failed } = await run(manyTasks(2), { model: { command: ['no-such-agent-cli'] } });
  expect([...failed.values()]).toEqual(Array(2).fill(expect.stringContaining('cannot start')));
});

test.runIf(process.platform === 'linux').each([
  ['answers', `echo '{"findings":[]}'`, {}, []],
  ['hangs', 'wait', { timeout: 1 }, [expect.stringContaining('model.timeout')]],
  ['outlasts the budget', 'wait', { budget: { seconds: 2 } }, [expect.stringContaining('budget')]],
])('an agent that %s leaves no process behind', async (_, ending, limits, reasons) => {
  const pidFile = join(createFolder(), 'pid');
  const command = ['sh', '-c', `sleep 600 & echo $! > "$0"; ${ending}`, pidFile];
  const { failed } = await run(undefined, { model: { command, ...limits } });
  expect([...failed.values()]).toEqual(reasons);
  const pid = readFileSync(pidFile, 'utf8').trim();
  await expect.poll(() => isRunning(pid), { timeout: 30_000 }).toBe(false);
});
