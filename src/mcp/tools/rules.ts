import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { listRules, selectRules } from '../../gate/rule-list.ts';
import { UsageError } from '../../report/errors.ts';
import { testExamples } from '../../review/examples.ts';
import type { Rule } from '../../review/rules.ts';
import { READS } from '../annotations.ts';
import { defineTool, words } from '../tool.ts';

const listedSchema = z.object({
  id: z.string(),
  severity: z.enum(['error', 'warning', 'style', 'off']),
  source: z.enum(['project', 'built-in', 'guideline']),
  message: z.string().describe('Of a guideline, the file to read'),
  needsModel: z.boolean().describe('check applies it only where a model is configured'),
  prose: z.string().optional().describe('The rule in words'),
});

const testedSchema = z.object({
  passed: z.int(),
  failures: z.array(z.object({ id: z.string(), problem: z.string(), example: z.string() })),
  notRun: z.array(z.string()).describe('Rules whose examples need a model'),
});

async function testRules(rules: Rule[]): Promise<z.infer<typeof testedSchema>> {
  const tested: z.infer<typeof testedSchema> = { passed: 0, failures: [], notRun: [] };
  for (const rule of rules) {
    if (rule.prose) {
      tested.notRun.push(rule.id);
      continue;
    }
    const failures = await testExamples(rule);
    if (failures.length === 0) tested.passed += 1;
    for (const { name, problem, example } of failures) {
      tested.failures.push({ id: rule.id, problem: `examples.${name} ${problem}`, example });
    }
  }
  return tested;
}

/** A folder would match few rules, and so read as if few applied to its files. */
async function refuseFolders(paths: string[], cwd: string): Promise<void> {
  for (const path of paths) {
    const entry = await stat(resolve(cwd, path)).catch(() => undefined);
    if (entry?.isDirectory()) {
      throw new UsageError(
        'bad-target',
        `${path} is a folder. Name files, or leave \`paths\` out.`,
      );
    }
  }
}

export const rulesTool = defineTool({
  name: 'rules',
  title: 'List the review rules',
  description:
    "List the review rules and guideline files that apply to files. Call it before editing them. With test, run the rules' examples instead, as after writing a rule in .lookgate/rules.",
  input: {
    paths: z
      .array(words)
      .min(1)
      .optional()
      .describe('Files, which need not exist yet. Not folders or globs. Default: list every rule'),
    test: z.boolean().optional().describe("Run each rule's good and bad examples"),
  },
  output: z.object({ rules: z.array(listedSchema).optional(), tested: testedSchema.optional() }),
  annotations: READS,
  async run({ paths, test }, { cwd }) {
    await refuseFolders(paths ?? [], cwd);
    const selection = await selectRules(cwd, paths);
    if (test) return { data: { tested: await testRules(selection.rules) } };
    return { data: { rules: await listRules(selection) } };
  },
});
