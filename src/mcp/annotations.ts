import type { ToolAnnotations } from '@modelcontextprotocol/sdk/types.js';

export const READS: ToolAnnotations = { readOnlyHint: true, openWorldHint: false };

/** Loads pages or fonts from any host, and writes a report. */
export const LOOKS: ToolAnnotations = {
  readOnlyHint: false,
  destructiveHint: false,
  openWorldHint: true,
};

/** Clicks on a live page, or runs the project's commands, and either can delete something. */
export const ACTS: ToolAnnotations = { ...LOOKS, destructiveHint: true };
