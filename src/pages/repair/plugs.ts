// Every remedy goes to every writer, and the cheapest attempts are tried in the page.

import type { Proposer, Rewriter, Writer } from './remedy.ts';

export const PROPOSERS: Proposer[] = [];

export const WRITERS: Writer[] = [];

export const REWRITERS: Rewriter[] = [];
