import { z } from 'zod';
import { measure } from '../../poster/measure/measurer.ts';
import { measureRequestSchema } from '../../poster/measure/request.ts';
import { READS } from '../annotations.ts';
import { defineTool } from '../tool.ts';

const MAX_REQUESTS = 50;

export const measureTool = defineTool({
  name: 'measure',
  title: 'Measure text, colours, HTML or a 3D model',
  description: `Get the numbers that you would otherwise guess. It judges nothing. Lengths are CSS pixels. By kind:
text: its width, lines, whether it fits maxWidth, maxHeight and maxLines, and the largest size that does. font is sans, serif, display or rounded.
contrast: the WCAG ratio of two CSS colours.
colour: what translucent layers make, from the bottom up.
html: the box and overflow of each element with a data-measure attribute. It loads no files.
model: the bounds of a glTF file, and the camera distance that shows it.`,
  input: {
    requests: z
      .array(measureRequestSchema)
      .min(1)
      .max(MAX_REQUESTS)
      .describe('Such as [{ "kind": "contrast", "foreground": "#777", "background": "white" }]'),
  },
  output: z.object({
    measurements: z
      .array(z.looseObject({ kind: z.string() }))
      .describe('One for each request, in order'),
  }),
  // A text in a rare script has its font downloaded.
  annotations: { ...READS, openWorldHint: true },
  async run({ requests }, { cwd }) {
    const measurements = await measure(requests, { cwd });
    return { data: { measurements: measurements.map((measurement) => ({ ...measurement })) } };
  },
});
