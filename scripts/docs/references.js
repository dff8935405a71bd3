// Each reference that is generated from the code, by the name in its page's marker.
// test/docs/references.test.ts compares them with docs/, and writes them for `npm run docs`.

import { CHECKS } from '../../src/checks/index.ts';
import { visitKeys } from '../../src/config/app.ts';
import { configJsonSchema } from '../../src/config/json-schema.ts';
import { ruleJsonSchema } from '../../src/review/rule-schema.ts';
import { loadBuiltInRules } from '../../src/review/rules.ts';
import { commandReference } from './commands.js';
import { keyTable } from './keys.js';
import { code, plain, table } from './markdown.js';

const config = configJsonSchema();

/** Keys of the config that have a table of their own. */
const SECTIONS = ['app', 'setup', 'allow', 'variants', 'designs', 'model', 'steps', 'fix'];

/** An app repeats some keys of the config's top. */
function appKeys() {
  const app = config.properties.app.anyOf.find(({ properties }) => properties);
  const own = Object.entries(app.properties).filter(([key]) => !(key in visitKeys));
  const repeated = Object.keys(visitKeys).map(code).join(', ');
  const keys = keyTable({ ...app, properties: Object.fromEntries(own) });
  return `${keys}\n\nAn app may also have its own ${repeated}.`;
}

function pageChecks() {
  const rowOf = ({ id, summary, severity }) => [`[${code(id)}](#${id})`, summary, severity];
  return table(['Rule', 'A person sees', 'Default'], CHECKS.map(rowOf));
}

async function reviewRules() {
  const rules = (await loadBuiltInRules()).sort(
    (a, b) => a.severity.localeCompare(b.severity, 'en') || a.id.localeCompare(b.id, 'en'),
  );
  const rowOf = ({ id, severity, message, advice, fix }) => [
    code(id),
    severity,
    plain(message),
    `${plain(advice)}${fix ? ' (**has a fix**)' : ''}`,
  ];
  return table(['Rule', 'Severity', 'What it finds', 'Advice'], rules.map(rowOf));
}

export const REFERENCES = {
  commands: commandReference,
  config: () => keyTable(config, SECTIONS),
  ...Object.fromEntries(
    SECTIONS.map((key) => [`config.${key}`, () => keyTable(config.properties[key])]),
  ),
  'config.app': appKeys,
  'page-checks': pageChecks,
  'review-rules': reviewRules,
  'rule-format': () => keyTable(ruleJsonSchema(), ['ast', 'examples.bad', 'examples.good']),
};

const BLOCK = /(<!-- npm run docs: (\S+) -->\n)[\s\S]*?(<!-- end -->)/g;

export const referencesIn = (page) => [...page.matchAll(BLOCK)].map(([, , name]) => name);

/** The page with each marked block written afresh. */
export async function refresh(page) {
  const texts = new Map();
  for (const name of referencesIn(page)) {
    if (!REFERENCES[name]) throw new Error(`There is no reference "${name}".`);
    texts.set(name, await REFERENCES[name]());
  }
  return page.replace(
    BLOCK,
    (_block, start, name, end) => `${start}\n${texts.get(name)}\n\n${end}`,
  );
}
