// What people and agents remember of a project's pages, in `.lookgate/notes/`.

import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { z } from 'zod';
import { explainIssues, type Problem } from '../config/problems.ts';
import { FileMistake, parseUnchecked, readFrom, readText } from '../config/yaml.ts';
import { isDynamic, patternMatcher } from '../site/patterns.ts';
import { routeMatcher } from '../site/route-globs.ts';
import { pathOf } from '../site/route-kinds.ts';
import { hasContractName, type StepAction } from './contract.ts';
import { readActions } from './parse.ts';
import { findSelectorMistake } from './selectors.ts';
import { explainUnread, findCutSelectors, inOrder, NEEDS_QUOTES } from './yaml-mistakes.ts';

export const NOTES_FOLDER = '.lookgate/notes';

/** A value without quotes, of which YAML takes the rest for a comment. */
const CUT_VALUE = /^[^#]*?: +([^\s'"#{][^'"#]* )?#[\w-]/;

const word = z.string().trim().min(1);
const named = z.record(z.string(), z.unknown()).nullish();
const noteSchema = z.strictObject({
  version: z.literal([1, '1']).optional(),
  route: z.union([word, z.array(word).min(1)]).optional(),
  selectors: named,
  quirks: z.union([z.string(), z.array(z.unknown())]).nullish(),
  steps: named,
});
const selectorSchema = z.strictObject({
  selector: word,
  desc: word.optional(),
  after: word.optional(),
});

export type NotedSelector = z.output<typeof selectorSchema> & { name: string; at: string };

export interface Note {
  /** None for a note on every page. */
  routes: string[];
  selectors: NotedSelector[];
  quirks: string[];
  steps: { name: string; actions: StepAction[]; at: string }[];
}

export interface Notes {
  notes: Note[];
  mistakes: FileMistake[];
}

/** An entry with a mistake is left out, and the rest of its file still counts. */
function parseNote(text: string, path: string): Notes {
  const { data, lineOf, errorFor } = parseUnchecked(text, path);
  const mistakes = findCutSelectors(text, path);
  const cutLines = mistakes.map(({ line }) => line);
  const placeOf = (...at: string[]): string => `${path}:${lineOf(at)}`;
  const refuse = (problems: Problem[]): [] => {
    mistakes.push(...problems.map((problem) => errorFor([problem])));
    return [];
  };
  const checked = <S extends z.ZodObject>(
    schema: S,
    name: string,
    value: unknown,
    at: string[],
  ): z.output<S>[] => {
    const result = schema.safeParse(value, { reportInput: true });
    if (result.success) return [result.data];
    const problems = explainIssues(result.error.issues, { name, schema });
    return refuse(problems.map((problem) => ({ ...problem, path: [...at, ...problem.path] })));
  };

  function readSelector([name, value]: [string, unknown]): NotedSelector[] {
    const at = ['selectors', name];
    const line = lineOf([...at, 'selector']);
    if (cutLines.includes(line)) return [];
    if (CUT_VALUE.test(text.split('\n')[line - 1] ?? ''))
      return refuse([{ path: at, message: NEEDS_QUOTES }]);
    if (Array.isArray(value)) {
      return refuse([
        { path: at, message: 'YAML reads a selector in [ ] as a list. Put quotes around it.' },
      ]);
    }
    const entry = typeof value === 'object' ? (value ?? {}) : { selector: value };
    return checked(selectorSchema, `the selector ${name}`, entry, at).flatMap((written) => {
      const message = findSelectorMistake(written.selector);
      return message ? refuse([{ path: at, message }]) : { name, ...written, at: placeOf(...at) };
    });
  }

  function readQuirk(quirk: unknown, index: number): string[] {
    if (typeof quirk === 'string') return [quirk.trim()];
    const message = 'a quirk must be text. Put quotes around one that holds a colon.';
    return refuse([{ path: ['quirks', index], message }]);
  }

  function readSteps([name, value]: [string, unknown]): Note['steps'] {
    const at = ['steps', name];
    if (!Array.isArray(value) || value.length === 0) {
      const message = `${name} must be a list of actions, such as - { type: click, text: Menu }.`;
      return refuse([{ path: at, message }]);
    }
    if (value.some((_, index) => cutLines.includes(lineOf([...at, index, 'selector'])))) return [];
    const { actions, mistakes: problems } = readActions(value, at);
    return problems.length > 0 ? refuse(problems) : [{ name, actions, at: placeOf(...at) }];
  }

  const notes = checked(noteSchema, 'the note', data ?? {}, []).flatMap((written): Note[] => {
    const routes = [written.route ?? []].flat();
    if (routes.some((route) => /^https?:\/\//i.test(route))) {
      return refuse([{ path: ['route'], message: 'route must be a path, such as /pricing.' }]);
    }
    const selectors = Object.entries(written.selectors ?? {}).flatMap(readSelector);
    const quirks = [written.quirks ?? []].flat().flatMap(readQuirk);
    return [
      { routes, selectors, quirks, steps: Object.entries(written.steps ?? {}).flatMap(readSteps) },
    ];
  });
  return { notes, mistakes: inOrder(mistakes) };
}

async function readNote(project: string, path: string): Promise<Notes> {
  if (!hasContractName(path)) {
    const problem = 'this is not read. Write a note as YAML or JSON, with its prose under quirks.';
    return { notes: [], mistakes: [new FileMistake(path, 1, problem)] };
  }
  let text = '';
  try {
    text = await readText(readFrom(project), path);
    return parseNote(text, path);
  } catch (error) {
    return { notes: [], mistakes: explainUnread(error, text, path) };
  }
}

/** Never throws for what a note says. */
export async function loadNotes(project: string): Promise<Notes> {
  const names = await glob('**', { cwd: join(project, NOTES_FOLDER), ignore: ['**/README*'] });
  const files = await Promise.all(
    names.sort().map((name) => readNote(project, `${NOTES_FOLDER}/${name}`)),
  );
  return {
    notes: files.flatMap(({ notes }) => notes),
    mistakes: files.flatMap(({ mistakes }) => mistakes),
  };
}

/** Frameworks that route by file spell `:id` as `[id]`, and `*path` as `[...path]`. */
const withParameters = (pattern: string): string =>
  pattern
    .replace(/\/\[{1,2}\.{3}(\w+)\]{1,2}/g, '/*$1')
    .replace(/\/[[{](\w+)[\]}](?=\/|$)/g, '/:$1');

function isOnRoute(written: string, route: string): boolean {
  const pattern = withParameters(written.replace(/^(\.?\/)?/, '/'));
  if (isDynamic(pattern) && patternMatcher(pattern)(route)) return true;
  return [route, pathOf(route)].some(routeMatcher(pattern));
}

/** Those that name their routes come first, so that their names win. */
export function notesFor(notes: Note[], routes: string[]): Note[] {
  const own = notes.filter((note) =>
    note.routes.some((pattern) => routes.some((route) => isOnRoute(pattern, route))),
  );
  return [...own, ...notes.filter((note) => note.routes.length === 0)];
}
