import { expect, test } from 'vitest';
import { formatJson } from '../../src/output/json.ts';
import { formatText } from '../../src/output/text.ts';
import { lookgate } from '../cli/lookgate.ts';
import { createFolder, createRepo } from '../support/repo.ts';
import { finding, report } from './reports.ts';

const COMMAND = /^\s*::|##\[/m;
const TEXT = '::error::a ##[error]b ###[group] @c##[d]\n  :::add-mask::e';
const commanding = report([finding({ id: '0000000a', message: TEXT, advice: TEXT })]);

test('text issues no workflow command, wherever it wraps', () => {
  for (let columns = 10; columns < 70; columns += 1) {
    expect(formatText(commanding, { columns })).not.toMatch(COMMAND);
  }
});

test.each(['text', 'markdown', 'json', 'sarif'])('nor does --format %s', async (format) => {
  const cwd = createFolder({ 'in/report.json': formatJson({ ...commanding, commits: undefined }) });
  const { stdout } = await lookgate(['merge', 'in', '--format', format], { cwd });
  expect(stdout).toContain('add-mask');
  expect(stdout).not.toMatch(COMMAND);
});

test('JSON keeps the text as it was', () => {
  expect(JSON.parse(formatJson(commanding)).findings[0].message).toBe(TEXT);
});

test('nor does an error that quotes the config', async () => {
  const { dir } = createRepo({ '.lookgate/config.yml': `rules: { ${JSON.stringify(TEXT)}: off }` });
  const { stderr } = await lookgate(['check'], { cwd: dir });
  expect(stderr).toContain('add-mask');
  expect(stderr).not.toMatch(COMMAND);
});
