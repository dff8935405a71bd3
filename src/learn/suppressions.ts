import { suppressedRules } from '../review/suppress.ts';
import { type Project, readSources } from './project.ts';

export interface Habit {
  rule: string;
  /** A path for each comment. */
  paths: string[];
}

/** The rules that more than one `lookgate-ignore` comment names, the commonest first. */
export async function findHabits(project: Project): Promise<Habit[]> {
  const habits = new Map<string, Habit>();
  for await (const [path, text] of readSources(project, ['**', '!*.md'])) {
    for (const rule of text.split('\n').flatMap(suppressedRules)) {
      const habit = habits.get(rule) ?? { rule, paths: [] };
      habit.paths.push(path);
      habits.set(rule, habit);
    }
  }
  return [...habits.values()]
    .filter(({ rule, paths }) => paths.length > 1 && project.rules.some(({ id }) => id === rule))
    .sort((a, b) => b.paths.length - a.paths.length);
}
