import { CHECK_IDS } from '../checks/ids.ts';
import { suggest } from '../config/problems.ts';
import type { Config } from '../config/schema.ts';
import { openModel } from '../model/client.ts';
import { hasModel, hideCredentials, modelSettings } from '../model/settings.ts';
import { messageOf } from '../report/errors.ts';
import { maskSecrets } from '../review/secrets.ts';
import { exceptCode } from './except-code.ts';
import { exceptPage } from './except-page.ts';
import { draftWithModel } from './from-model.ts';
import { draftFromSnippets } from './from-snippets.ts';
import { type Lesson, notLearned, type Offer } from './lesson.ts';
import type { Project } from './project.ts';
import { offerRule, type Passed } from './rule-file.ts';

const NO_MODEL =
  'To make a rule of words takes a model: set LOOKGATE_MODEL. Without one, run in a clone: lookgate learn "WHY" --bad CODE --good CODE';

async function proposeException(project: Project, id: string, lesson: Lesson): Promise<Offer> {
  if (!lesson.text) throw notLearned('Give the reason for the exception, for the record.');
  const text = await maskSecrets('reason.txt', lesson.text);
  const { finding } = lesson;
  const rule = project.rules.find((candidate) => candidate.id === id);
  if (rule) return exceptCode(project, rule, { ...lesson, text });
  const isPageCheck = CHECK_IDS.some((check) => check === id);
  if (isPageCheck && finding) return exceptPage(project, finding, text);
  if (isPageCheck) throw notLearned(`Name a finding of ${id} by its id, which knows its element.`);
  if (finding) {
    throw notLearned(
      `${id} has no pattern to make an exception to. Set its severity under rules in the config.`,
    );
  }
  const ids = project.rules.map((known) => known.id);
  throw notLearned(`There is no committed rule "${id}".${suggest(id, ids)}`);
}

async function askModel(project: Project, lesson: Lesson, config: Config): Promise<Passed> {
  const settings = modelSettings(config);
  const model = openModel(settings);
  try {
    return await draftWithModel(project, lesson, model);
  } catch (error) {
    throw notLearned(hideCredentials(messageOf(error), settings));
  } finally {
    model.close();
  }
}

/** `config` names the model. Throws a UsageError with a next step where nothing can be offered. */
export async function propose(project: Project, lesson: Lesson, config: Config): Promise<Offer> {
  if (lesson.except) return proposeException(project, lesson.except, lesson);
  if (hasModel(config)) return offerRule(project, await askModel(project, lesson, config));
  if (!lesson.bad && !lesson.good) throw notLearned(NO_MODEL);
  return offerRule(project, await draftFromSnippets(project, lesson));
}
