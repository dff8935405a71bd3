// Every remedy goes to every writer, and the cheapest attempts are tried in the page.

import { writeSource } from './built.ts';
import { proposeForDeclarations } from './by-declaration.ts';
import { proposeForElements } from './by-element.ts';
import { proposeContrast } from './contrast.ts';
import { confineRule, moveQuery } from './queries.ts';
import type { Proposer, Rewriter, Writer } from './remedy.ts';
import { rewriteClasses, writeClasses } from './utilities.ts';
import { wrapInScroller, writeInline } from './write-markup.ts';
import { writeRule } from './write-rule.ts';

export const PROPOSERS: Proposer[] = [proposeForDeclarations, proposeForElements, proposeContrast];

export const WRITERS: Writer[] = [writeRule, writeInline, writeClasses, writeSource];

export const REWRITERS: Rewriter[] = [moveQuery, confineRule, wrapInScroller, rewriteClasses];
