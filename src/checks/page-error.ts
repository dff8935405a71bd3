import { anyIncrease, type SceneCheck } from './check.ts';
import { problemCandidates } from './shared/problems.ts';

export const pageError: SceneCheck = {
  id: 'page-error',
  summary: 'a script crashes',
  severity: 'error',
  steady: true,
  tolerance: anyIncrease,
  find: ({ log }) =>
    problemCandidates(log, 'exception', (text) => ({
      message: `A script crashes: ${text}`,
      advice: 'Fix the code that throws. What the script does after that line never happens',
    })),
};
