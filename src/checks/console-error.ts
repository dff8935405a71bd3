import { anyIncrease, type SceneCheck } from './check.ts';
import { problemCandidates } from './shared/problems.ts';

export const consoleError: SceneCheck = {
  id: 'console-error',
  summary: 'the page logs an error',
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find: ({ log }) =>
    problemCandidates(log, 'console', (text) => ({
      message: `The page logs an error: ${text}`,
      advice: 'Fix what it reports. If it is expected, add its text to ignoreConsole in the config',
    })),
};
