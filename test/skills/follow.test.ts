import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { follow, readSkill } from './skill.ts';

const NAMES = readdirSync(new URL('../../skills', import.meta.url));

function page(style: string, body: string): string {
  return `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Shop</title>
<style>
body { margin: 16px; font: 16px/24px sans-serif; }
${style}
</style>
${body}
</html>`;
}

test.each(NAMES)('%s is a short skill in the Agent Skills format', (name) => {
  const { header, body } = readSkill(name);
  expect(Object.keys(header)).toEqual(['name', 'description', 'license', 'compatibility']);
  expect(header.name).toBe(name);
  expect(name).toMatch(/^[a-z\d]+(-[a-z\d]+)*$/);
  expect(header.description).toMatch(/^.{1,1024}$/);
  expect(header.compatibility).toMatch(/^.{1,500}$/);
  expect(body.split('\n').length).toBeLessThan(100);
});

test('the installed MCP entry has a tool for each command, with each of its options', async () => {
  const cwd = createFolder();
  await lookgate(['init', '--agents'], { cwd });
  const entry = JSON.parse(readFileSync(join(cwd, '.mcp.json'), 'utf8')).mcpServers.lookgate;
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ ...entry, cwd }));
  const { tools } = await client.listTools();

  const inputOf: Record<string, string> = { for: 'paths' };
  const commands = NAMES.flatMap((name) => readSkill(name).commands);
  for (const [command, ...args] of commands.filter(([name]) => name !== 'review')) {
    const tool = tools.find(({ name }) => name === command);
    expect(tool, command).toBeDefined();
    const inputs = Object.keys(tool?.inputSchema.properties ?? {}).join(' ');
    const options = args.filter((arg) => arg.startsWith('--')).map((arg) => arg.slice(2));
    for (const option of options) expect(inputs, command).toContain(inputOf[option] ?? option);
  }
});

test('code-validation passes only once each task is answered and the rules hold', async () => {
  const repo = createRepo({ 'README.md': 'Shop\n' });
  const stats = (guard: string): string =>
    `export function mean(list) {\n  return sum(list) / list.length;\n}\n${guard}`;
  repo.write({ 'src/stats.js': stats('debugger;\n') });
  const skill = follow('code-validation', repo.dir);

  expect((await skill.run()).stdout).toContain('no-debugger');
  const tasks = await skill.run();
  const answerTo = (task: string): string =>
    relative(repo.dir, resolve(repo.dir, task)).replace(/\.md$/, '.json');
  skill.save(answerTo(tasks.stdout));
  const verdict = await skill.run();
  expect(verdict.stdout).toContain('An empty list gives NaN');
  expect(verdict.exitCode).toBe(1);

  repo.write({ 'src/stats.js': stats('') });
  expect((await verdict.again()).exitCode).toBe(3);
  const clean = /A clean answer is `(.*?)`/.exec(skill.body)?.[1] ?? '';
  repo.write({ [answerTo((await tasks.again()).stdout)]: clean });
  expect((await verdict.again()).exitCode).toBe(0);
  // A report there would take the place of the other gate's acceptance record.
  expect(existsSync(join(repo.dir, '.lookgate/out/report.json'))).toBe(false);
  expect(skill.unread()).toEqual([]);
});

test('visual-verify leads from a cut-off popover to a record and to notes', async () => {
  const reports = (overflow: string): string =>
    page(
      `.card { position: relative; height: 60px; overflow: ${overflow}; }
button { font: inherit; padding: 8px; }
#popover { position: absolute; top: 48px; padding: 16px; background: #eee; }`,
      `<div class="card">
<button onclick="document.getElementById('popover').hidden = false">Share</button>
<div id="popover" hidden>Copy link</div>
</div>`,
    );
  const repo = createRepo({ 'reports.html': page('', '<h1>Reports</h1>') });
  repo.write({ 'reports.html': reports('hidden') });
  const skill = follow('visual-verify', repo.dir);
  const recordPath = /`(\S+\/contract\.md)`/.exec(skill.body)?.[1] ?? '';
  const record = (): string => readFileSync(join(repo.dir, recordPath), 'utf8');

  expect((await skill.run()).stdout).toContain('Share');
  skill.save();
  expect((await skill.run()).exitCode).toBe(0);
  const run = await skill.run();
  expect(run.exitCode).toBe(1);
  expect(run.stdout).toContain('cuts it off');
  expect(record()).toContain('**failed**');
  expect((await skill.run()).stdout).toMatch(/overflow\W+hidden/);

  repo.write({ 'reports.html': reports('visible') });
  expect((await run.again()).exitCode).toBe(0);
  expect((await skill.run()).exitCode).toBe(0);
  skill.save();
  const remembered = await skill.run();
  expect(remembered.stdout).toContain('is hidden until');
  expect(remembered.exitCode).toBe(0);
  expect(record()).toMatch(/(\d+) of \1 checks passed. The run's verdict: \*\*pass/);
  expect(repo.git('status', '--short', '-uall').split('\n')).toEqual([
    ' M reports.html',
    '?? .lookgate/contracts/share.yml',
    '?? .lookgate/notes/reports.yml',
  ]);
  expect(skill.unread()).toEqual([]);
}, 180_000);

test('design-verify finds a deviation that the exit code does not show', async () => {
  const pricing = (gap: number): string =>
    page(
      `.plans { display: grid; gap: ${gap}px; } .plans div { padding: 16px; background: #eee; }`,
      '<main class="plans"><div><h2>Free</h2></div><div><h2>Team</h2></div></main>',
    );
  const repo = createRepo({ 'design/pricing.html': pricing(24), 'pricing.html': pricing(12) });
  const skill = follow('design-verify', repo.dir);

  expect((await skill.run()).stdout).toContain('Team');
  const comparison = await skill.run();
  expect(comparison.stdout).toContain('design-mismatch');
  expect(comparison.exitCode).toBe(0);
  repo.write({ 'pricing.html': pricing(24) });
  skill.save();
  const second = await comparison.again();
  expect(second.stdout).not.toContain('design-mismatch');
  expect(second.exitCode).toBe(0);
  expect((await skill.run()).exitCode).toBe(0);
  expect(skill.unread()).toEqual([]);
}, 120_000);

test('poster draws its example where it says', async () => {
  const cwd = createFolder();
  const skill = follow('poster', cwd);
  skill.save();
  expect((await skill.run()).exitCode).toBe(0);
  expect((await skill.run()).exitCode).toBe(0);
  expect(existsSync(join(cwd, /`(\S+\.png)`/.exec(skill.body)?.[1] ?? 'none'))).toBe(true);
  expect(skill.unread()).toEqual([]);
}, 120_000);
