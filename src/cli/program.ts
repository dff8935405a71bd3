import { Command } from 'commander';
import { VERSION } from '../report/version.ts';
import { addAction } from './commands/action.ts';
import { addCheck, addFix, addReview } from './commands/change.ts';
import { addGenerate } from './commands/generate.ts';
import { addInspect } from './commands/inspect.ts';
import { addLearn } from './commands/learn.ts';
import { addMcp } from './commands/mcp.ts';
import { addMeasure } from './commands/measure.ts';
import { addCompare, addRecord, addScan, addVerify } from './commands/pages.ts';
import { addPoster } from './commands/poster.ts';
import { addMerge, addPublish } from './commands/reports.ts';
import { addServe } from './commands/serve.ts';
import { addDemo, addDoctor, addGraph, addInit, addRules } from './commands/setup.ts';

/** Each command's action imports its own code, so that none pays for loading another's libraries. */
export function createProgram(): Command {
  const program = new Command('lookgate')
    .description('A merge gate that reads a pull request and looks at it.')
    .version(VERSION)
    .exitOverride();
  addCheck(program);
  addFix(program);
  addReview(program);
  addScan(program);
  addVerify(program);
  addCompare(program);
  addInspect(program);
  addMeasure(program);
  addPoster(program);
  addGenerate(program);
  addRecord(program);
  addMerge(program);
  addPublish(program);
  addRules(program);
  addGraph(program);
  addLearn(program);
  addServe(program);
  addMcp(program);
  addInit(program);
  addDoctor(program);
  addDemo(program);
  addAction(program);
  return program;
}
