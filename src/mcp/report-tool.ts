// A tool whose work is a Report.

import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { count } from '../output/plain.ts';
import type { Report } from '../report/schema.ts';
import { RUNS_FOLDER, withFolder } from './folders.ts';
import { attachPictures } from './pictures.ts';
import { summarySchema } from './summary/schema.ts';
import { picturesOf, summarise } from './summary/summarise.ts';
import { formatSummary } from './summary/text.ts';
import { type Call, defineTool, type Tool, words } from './tool.ts';

const DEFAULT_PICTURES = 3;
const MAX_PICTURES = 8;

const shared = {
  out: words
    .optional()
    .describe(`A folder in which to keep the report. Default: a new one in ${RUNS_FOLDER}`),
  pictures: z
    .int()
    .min(0)
    .max(MAX_PICTURES)
    .default(DEFAULT_PICTURES)
    .describe('How many pictures to return at most'),
};

interface Definition<Input extends z.ZodRawShape> {
  name: string;
  title: string;
  description: string;
  input: Input;
  annotations: ToolAnnotations;
  run(input: z.output<z.ZodObject<Input>>, call: Call & { out: string }): Promise<Report>;
}

export function defineReportTool<Input extends z.ZodRawShape>(definition: Definition<Input>): Tool {
  return defineTool({
    ...definition,
    input: { ...definition.input, ...shared },
    output: summarySchema,
    run(input, call) {
      const {
        out: named,
        pictures: wanted,
        ...own
      } = input as z.output<z.ZodObject<typeof shared>>;
      return withFolder(call.cwd, named, async (out) => {
        const report = await definition.run(own as z.output<z.ZodObject<Input>>, { ...call, out });
        const data = summarise(report, out);
        const pictures = picturesOf(report, out);
        const { attached, blocks } = await attachPictures(pictures.slice(0, wanted));
        const rest = pictures.length - attached.length;
        if (rest > 0) data.leftOut.push(count(rest, 'picture'));
        return { data, text: formatSummary(data), pictures: blocks };
      });
    },
  });
}
