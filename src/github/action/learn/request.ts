import { type LearnRequest, learnRequestSchema } from '../../learn/request.ts';
import { runnerVariable } from '../runner.ts';

export function readLearnRequest(): LearnRequest {
  return learnRequestSchema.parse(JSON.parse(runnerVariable('LOOKGATE_REQUEST')));
}
