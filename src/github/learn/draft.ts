import { openChange } from '../../change/change.ts';
import type { Config } from '../../config/schema.ts';
import type { Lesson } from '../../learn/lesson.ts';
import { openProject } from '../../learn/project.ts';
import { propose } from '../../learn/propose.ts';
import { UsageError } from '../../report/errors.ts';
import type { Drafted } from './request.ts';

/** `policy` is the default branch's tip. Of `head`, only the code that was remarked on is read. */
export async function draftLesson(
  commits: { cwd: string; policy: string; head: string },
  lesson: Lesson,
  restrict = (config: Config): Config => config,
): Promise<Drafted> {
  const change = await openChange(commits);
  try {
    const project = await openProject(change, 'policy');
    return { offer: await propose(project, lesson, restrict(project.config)) };
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    return { problem: error.message };
  } finally {
    await change.close();
  }
}
