// An exception to a page check: an `allow` entry for each element and route that the finding names.

import { parseDocument } from 'yaml';
import { parseConfig } from '../config/load.ts';
import { CONFIG_FILE } from '../config/places.ts';
import type { Config } from '../config/schema.ts';
import { decodeText } from '../config/text.ts';
import { count } from '../output/plain.ts';
import type { Finding } from '../report/schema.ts';
import { routeMatcher } from '../site/route-globs.ts';
import { literalGlob } from './except-code.ts';
import { MAX_PLACES, notLearned, type Offer } from './lesson.ts';
import type { Project } from './project.ts';
import { YAML_STYLE } from './rule-file.ts';

interface Spot {
  route: string;
  selector: string;
}

const describe = ({ route, selector }: Spot): string => `${selector} on ${route}`;

function spotsOf({ id, views }: Finding): Spot[] {
  const spots = views.flatMap(({ route, selector }) =>
    selector && route.startsWith('/') ? { route, selector } : [],
  );
  if (spots.length > 0 && spots.length === views.length) {
    return [...new Map(spots.map((spot) => [describe(spot), spot])).values()];
  }
  throw notLearned(
    `${id} names no element of a page, so an exception would hide its like too. If that is meant, add it to allow or ignoreConsole in the config.`,
  );
}

function allows({ allow }: Config, rule: string, { route, selector }: Spot): boolean {
  return allow.some(
    (entry) =>
      entry.rule === rule &&
      routeMatcher(entry.route)(route) &&
      (entry.selector ?? selector) === selector,
  );
}

export async function exceptPage(
  project: Project,
  finding: Finding,
  reason: string,
): Promise<Offer> {
  const { rule } = finding;
  const spots = spotsOf(finding).filter((spot) => !allows(project.config, rule, spot));
  const [first] = spots;
  if (!first) throw notLearned(`The config already allows ${finding.id}.`);

  const path = project.policy.configFile?.path ?? CONFIG_FILE;
  const files = await project.change.readFiles('policy', [path]);
  const document = parseDocument(decodeText(files.get(path) ?? Buffer.alloc(0)));
  if (!document.get('allow')) document.set('allow', document.createNode([]));
  for (const { route, selector } of spots) {
    const entry = { rule, route: literalGlob(route), selector, reason };
    document.addIn(['allow'], document.createNode(entry));
  }
  const content = document.toString(YAML_STYLE);

  const config = parseConfig(content, path);
  const others = [
    { ...first, selector: 'another element' },
    { ...first, route: '/another-page' },
  ].filter((spot) => !allows(project.config, rule, spot));
  const holds =
    spots.every((spot) => allows(config, rule, spot)) &&
    !others.some((spot) => allows(config, rule, spot));
  if (!holds)
    throw notLearned(`No entry fits ${describe(first)} alone. Add one to allow in the config.`);
  const facts = [
    'Its examples pass against the elements that the finding recorded. No page was rendered again.',
    `It silences ${rule} in ${count(spots.length, 'place')}, each an element with all inside it.`,
  ];
  return {
    kind: 'exception',
    rule,
    parent: project.parent,
    path,
    content,
    why: reason,
    bad: others.map(describe),
    good: [describe(first)],
    facts,
    places: spots.slice(0, MAX_PLACES).map(describe),
  };
}
