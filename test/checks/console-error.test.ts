import { expect, test } from 'vitest';
import { problemCandidates } from '../../src/checks/shared/problems.ts';
import { expectRule, inFrame, TITLE } from './cases.ts';

const running = (code: string) => `${TITLE}<script>${code}</script>`;

test('finds errors that a page logs', async () => {
  const messages = await expectRule('console-error', {
    files: { '.lookgate/config.yml': 'ignoreConsole: [known noise]' },
    broken: {
      formatted: running("console.error('No price for %s', 'mug')"),
      object: running("console.error(new TypeError('bad basket'))"),
      assertion: running("console.assert(false, 'empty basket')"),
      timer: running("setTimeout(() => console.error('late'), 900)"),
      'in a frame': inFrame(running("console.error('framed')")),
    },
    quiet: {
      'lower levels': running("console.warn('old'); console.log('error'); console.assert(true)"),
      ignored: running("console.error('some known noise')"),
      'failed request': [running("fetch('/stock.json')"), 'request-failed'],
    },
  });
  expect(messages.formatted).toBe('The page logs an error: No price for mug');
});

test.each([
  ['Could not load the icons', true],
  ["TypeError: Cannot read properties of undefined (reading 'icons')", true],
  ["TypeError: Cannot read properties of null (reading 'addEventListener')", false],
  ['TypeError: window.scrolTo is not a function', false],
])('beside an outside API that is unreachable, "%s" is doubted: %s', (message, isDoubted) => {
  const request = {
    url: 'https://icons.example/a',
    type: 'Fetch',
    outside: true,
    failure: 'unreachable',
  };
  const problems = [{ kind: 'console', message, stack: [] }];
  const log = { origin: 'http://127.0.0.1:1', route: '/', problems, requests: [request] };
  const [{ doubt }] = problemCandidates(log, 'console', () => ({}));
  expect(doubt !== undefined).toBe(isDoubted);
});
