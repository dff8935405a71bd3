import { z } from 'zod';
import { viewportSize } from '../../config/fields.ts';
import { check } from '../../gate/check.ts';
import { compare } from '../../gate/compare.ts';
import { poster } from '../../gate/posters.ts';
import { scan } from '../../gate/scan.ts';
import { verify } from '../../gate/verify.ts';
import { ACTS, LOOKS } from '../annotations.ts';
import { defineReportTool } from '../report-tool.ts';
import { webRoot, words } from '../tool.ts';

export const checkTool = defineReportTool({
  name: 'check',
  title: 'Check a change',
  description:
    'Run the merge gate on the current git change, uncommitted files included. It reviews the diff, builds the site before and after, looks at the touched pages at every width, and runs contracts, posters and the steps of the config. Only what the change broke is a finding. Call it with no arguments before saying that a task is done.',
  input: {
    base: words.optional().describe('What the change merges into. Default: the default branch'),
    head: words.optional().describe('A commit to check. Default: the working tree'),
    policy: words.optional().describe('Take config and rules from this branch, as CI does'),
    only: z
      .array(z.enum(['review', 'pages', 'posters', 'steps']))
      .min(1)
      .optional()
      .describe('Run only these parts. Default: all'),
    allPages: z.boolean().optional().describe('Also the pages that the change cannot have touched'),
  },
  annotations: ACTS,
  run: (input, call) => check({ ...input, ...call }),
});

export const scanTool = defineReportTool({
  name: 'scan',
  title: 'Scan pages for defects',
  description:
    'Look for defects on pages as they are now, at every width: overflow, cut-off or overlapping content, covered controls, low contrast, broken images and script errors. It needs no git and builds nothing, so old defects are findings too. For what a change broke use check, and for a state after a click use verify.',
  input: {
    targets: z
      .array(words)
      .min(1)
      .describe('Addresses of running pages, HTML files, or folders of them'),
    root: webRoot,
    widths: z
      .array(viewportSize)
      .min(1)
      .max(2)
      .optional()
      .describe('One viewport width, as [375], or a range, as [320, 768]. Default: [320, 1400]'),
    height: viewportSize.optional().describe('Of the viewport'),
  },
  annotations: LOOKS,
  run: ({ widths, ...input }, call) =>
    scan({ ...input, ...call, widths: widths && [Math.min(...widths), Math.max(...widths)] }),
});

export const verifyTool = defineReportTool({
  name: 'verify',
  title: 'Run contracts on a page',
  description: `Run contracts on a page, and write an acceptance record. The page checks also run after each action. First write the contract as a YAML or JSON file in .lookgate/contracts:
route: /reports.html
viewports: [375, 1280]
steps:
  - action: { type: click, role: button, name: Share }
    assertions:
      - { type: clipping, selector: '#popover' }
      - { type: content, selector: '#popover', contains: Copy link }
Actions: click, hover, fill, select, press, scroll, wait, navigate, eval. Assertions: exists, absent, visible, count, rect, overflow, clipping, occlusion, icon, content, style, lines, aboveFold, position, custom.`,
  input: {
    contracts: z.array(words).optional().describe('Files or folders. Default: .lookgate/contracts'),
    url: words
      .optional()
      .describe('The site: an address, an HTML file or a folder. Required unless lint is true'),
    root: webRoot,
    lint: z.boolean().optional().describe('Only look for mistakes in the contracts. Nothing runs'),
  },
  annotations: ACTS,
  run: (input, call) => verify({ ...input, ...call }),
});

export const compareTool = defineReportTool({
  name: 'compare',
  title: 'Compare a page with its design',
  description:
    'Measure a page against its design. Each difference in spacing, size, colour, type or structure is a design-mismatch finding with both values. Those are warnings by default, so read the findings even when the verdict is pass.',
  input: {
    design: words.describe("An HTML file, an address, a Figma link, Figma's JSON or an image"),
    page: words.describe('An HTML file or an address'),
    selector: words.optional().describe('CSS for the part of the page. Default: the whole'),
    designSelector: words
      .optional()
      .describe("The part of the design: CSS, or a Figma layer's name or id"),
    width: viewportSize.optional().describe("Of the viewport. Default: the design's, or 1280"),
    root: webRoot,
  },
  annotations: LOOKS,
  run: (input, call) => compare({ ...input, ...call }),
});

export const posterTool = defineReportTool({
  name: 'poster',
  title: 'Draw and check posters',
  description: `Draw posters and check that their text fits and can be read. Returns the pictures and each element's box. Give out to keep the files. First write the spec as a YAML or JSON file:
canvas: { width: 1080, height: 1440 }
elements:
  - { type: title, content: Summer sale }
  - { type: price, content: 40% off }
Types: title, subtitle, text, price, badge and qr (each with content), image (with source), divider.`,
  input: {
    specs: z.array(words).min(1).describe('Paths of specs, or of HTML or SVG posters'),
    preview: z.boolean().optional().describe('Draw small pictures quickly, with the same layout'),
    imageFormat: z.enum(['png', 'webp', 'jpeg']).optional().describe('Of the files. Default: png'),
  },
  annotations: LOOKS,
  run: (input, call) => poster({ ...input, ...call }),
});
