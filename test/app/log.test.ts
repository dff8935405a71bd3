import { expect, test } from 'vitest';
import { createLog } from '../../src/app/log.ts';

function logged(fields: object, message: string) {
  let line = '';
  const stream = {
    write(text: string) {
      line = text;
    },
  };
  const env = { OPENAI_API_KEY: 'model "key" 1', WEBHOOK_SECRET: '20', PORT: '30303030' };
  createLog('info', env, stream).child({ job: 1 }).error(fields, message);
  return JSON.parse(line);
}

test.each([
  ['key model "key" 1 refused', 'key [secret] refused'],
  [`token ghs_12_${'a.b-'.repeat(20)} expired`, 'token [secret] expired'],
  ['bearer eyJhbGc.eyJpc3M.c2ln', 'bearer [secret]'],
  ['redis://:p@ss@redis.example:6379 is down', 'redis://:[secret]@redis.example:6379 is down'],
  ['a -----BEGIN RSA PRIVATE KEY-----\nMIIE\n', 'a [secret]'],
  [
    `/reports/${'a'.repeat(32)}/17/sig-n/report.html`,
    `/reports/${'a'.repeat(32)}/17/[secret]/report.html`,
  ],
  ['20 runs at http://host:30303030/@scope', '20 runs at http://host:30303030/@scope'],
])('masks secrets, and only them, in case %#', (text, masked) => {
  const line = logged({ err: new Error(text), nested: { text } }, text);
  expect(line).toMatchObject({ msg: masked, err: { message: masked }, nested: { text: masked } });
});

test("leaves out an error's request", () => {
  const err = Object.assign(new Error('Refused'), { status: 403, request: { body: 'code' } });
  expect(logged({ err }, 'Failed').err).toEqual({
    type: 'Error',
    message: 'Refused',
    status: 403,
    stack: err.stack,
  });
});
