import { z } from 'zod';
import { viewportSize } from '../../config/fields.ts';
import { actionSchema } from '../../contract/format.ts';
import { inspect } from '../../gate/inspect.ts';
import { ACTS } from '../annotations.ts';
import { withFolder } from '../folders.ts';
import { attachPictures } from '../pictures.ts';
import { defineTool, webRoot, words } from '../tool.ts';

const size = z.object({ width: z.number(), height: z.number() });

/** One shape for all types of action: their union would cost a model several times the tokens. */
function flatActionSchema() {
  const shapes = actionSchema.options.map(({ shape }) => shape);
  const fields: z.ZodRawShape = Object.assign({}, ...shapes);
  const type = z
    .enum(shapes.map((shape) => shape.type.value))
    .describe('fill and select need value, press needs key, navigate url, and eval script');
  return z.strictObject(fields).partial().extend({ type }).pipe(actionSchema);
}

const elementSchema = z.looseObject({
  number: z.int().describe('As on the picture'),
  selector: z.string().describe('Matches this element alone, and works in a contract'),
  fragile: z.boolean().optional().describe('The selector rests on a position'),
});

const inspectionSchema = z.looseObject({
  url: z.string(),
  title: z.string(),
  status: z.number(),
  viewport: size,
  page: size.describe('All that can be scrolled to'),
  failedAction: z.string().optional().describe('Why an action could not be done. No later one ran'),
  elements: z.array(elementSchema),
  unmatched: z.array(z.looseObject({ selector: z.string(), reason: z.string() })),
  console: z.array(z.looseObject({ level: z.string(), text: z.string() })),
  failedRequests: z.array(z.looseObject({ request: z.string(), reason: z.string() })),
  notes: z.looseObject({}).optional().describe('What .lookgate/notes remembers of this route'),
  leftOut: z.array(z.string()),
  picture: z.string().describe('The path of the screenshot'),
});

export const inspectTool = defineTool({
  name: 'inspect',
  title: 'Look at a page',
  description:
    "See one page: its elements with stable selectors, boxes and computed styles, its console, the project's notes on it, and a screenshot with the elements boxed and numbered. Use it to find selectors for a contract or the cause of a finding. Each call loads the page anew, so give the actions that lead to a state every time. It judges nothing: scan and verify do.",
  input: {
    target: words.describe(
      "An address, an HTML file, a folder, or a route such as /pricing, for which the project's site is built and started",
    ),
    root: webRoot,
    app: words.optional().describe("Which of the config's apps a route belongs to"),
    width: viewportSize.optional().describe('Of the viewport. Default: 1280'),
    height: viewportSize.optional(),
    selectors: z
      .array(words)
      .optional()
      .describe('CSS, or names from the notes. Default: landmarks, headings and controls'),
    styles: z
      .array(words)
      .optional()
      .describe('CSS properties to read. Default: with selectors, those that matter'),
    steps: z.array(words).optional().describe('Names of steps in the notes, to run first'),
    actions: z
      .array(flatActionSchema())
      .optional()
      .describe('Done before looking, such as [{ "type": "click", "selector": "#menu" }]'),
    picture: z.boolean().default(true).describe('Return the screenshot'),
  },
  output: inspectionSchema,
  annotations: ACTS,
  run: ({ picture: isPictured, ...input }, call) =>
    withFolder(call.cwd, undefined, async (out) => {
      const inspection = await inspect({ ...input, ...call, out });
      const wanted = isPictured ? [{ label: 'The page', path: inspection.picture }] : [];
      const { blocks } = await attachPictures(wanted);
      return { data: inspectionSchema.parse(inspection), pictures: blocks };
    }),
});
