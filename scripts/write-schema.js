// Writes the files of schema/ from the built package: run `npm run build` first.
import { writeFile } from 'node:fs/promises';
import { configJsonSchema } from '../dist/config/json-schema.js';
import { contractJsonSchema } from '../dist/contract/format.js';
import { looksJsonSchema } from '../dist/poster/format/looks.js';
import { posterJsonSchema } from '../dist/poster/format/spec.js';
import { ruleJsonSchema } from '../dist/review/rule-schema.js';

const schemas = {
  config: configJsonSchema(),
  contract: contractJsonSchema(),
  poster: posterJsonSchema(),
  'poster-looks': looksJsonSchema(),
  rule: ruleJsonSchema(),
};
for (const [name, schema] of Object.entries(schemas)) {
  const target = new URL(`../schema/${name}.schema.json`, import.meta.url);
  await writeFile(target, `${JSON.stringify(schema, null, 2)}\n`);
}
