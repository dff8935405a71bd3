import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { formatSarif } from '../../src/output/sarif.ts';
import { finding, fullReport, report } from './reports.ts';

const require = createRequire(import.meta.url);
const schema = require('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const ajv = new Ajv({ schemaId: 'auto', allErrors: true, format: 'full' });
ajv.addMetaSchema(require('ajv/lib/refs/json-schema-draft-04.json'));
const validate = ajv.compile(schema);

const oddPath = { path: 'src/[id]/päge "a" #1 100%.tsx', line: 2, endLine: 3 };

test.each([
  ['an empty report', report()],
  ['a report with everything', fullReport()],
  ['a finding on an odd path', report([finding({ location: oddPath, views: [] })])],
  ['a finding with no place', report([finding({ location: undefined, views: [] })])],
])('the SARIF of %s is valid 2.1.0', (_, input) => {
  validate(JSON.parse(formatSarif(input, { version: '1.2.3' })));
  expect(validate.errors).toBeNull();
});

test('the validator refuses what is not SARIF', () => {
  expect(validate({ version: '2.1.0', runs: [{ results: [] }] })).toBe(false);
});
