// Every remedy goes to every writer, and the cheapest attempts are tried in the page.

import { proposeForDeclarations } from './by-declaration.ts';
import { proposeForElements } from './by-element.ts';
import { confineRule, moveQuery } from './queries.ts';
import type { Proposer, Rewriter, Writer } from './remedy.ts';
import { wrapInScroller, writeInline } from './write-markup.ts';
import { writeRule } from './write-rule.ts';

export const PROPOSERS: Proposer[] = [proposeForDeclarations, proposeForElements];

export const WRITERS: Writer[] = [writeRule, writeInline];

export const REWRITERS: Rewriter[] = [moveQuery, confineRule, wrapInScroller];
