import { z } from 'zod';
import { text, viewportSize } from './fields.ts';

export const designSchema = z.strictObject({
  route: text.describe('The page, such as /pricing'),
  design: text.describe(
    "An HTML file, Figma's saved JSON or an image in the project, or an address",
  ),
  selector: text.optional().describe('The part of the page; the whole page when absent'),
  designSelector: text
    .optional()
    .describe("The part of the design: a selector, or a layer's name or id"),
  width: viewportSize
    .optional()
    .describe("The viewport's width; the design's own, else 1280, when absent"),
  app: text.optional().describe('The name of the app in a monorepo; the first when absent'),
});

export type DesignConfig = z.infer<typeof designSchema>;
