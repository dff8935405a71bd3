import { BUILD_FAILED } from '../../checks/ids.ts';
import { messageOf } from '../../report/errors.ts';
import { findingId } from '../../report/id.ts';
import type { Finding, Outcome } from '../../report/schema.ts';
import { type App, BootFailure, type BootStage } from '../../site/app.ts';
import { findCompilerError } from '../../site/boot/compiler-error.ts';
import { failedStep } from '../steps/graph.ts';
import type { RenderRequest } from './request.ts';

/** The stages whose failure, where the base gets through them, is the change's doing. */
const FAILS_TO: Partial<Record<BootStage, string>> = {
  install: 'install',
  prepare: 'get through prepare',
  build: 'build',
  start: 'start',
};
/** A bad moment on the network or the machine says nothing about the change. */
const TRANSIENT_FAILURE =
  /\b(ECONNRESET|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|ENETUNREACH|ENOSPC|ENOMEM|EADDRINUSE|E50\d|E429|ERR_PNPM_(META_FETCH_FAIL|FETCH_(50\d|429))|SIGKILL)\b|socket hang up|out of memory|Address already in use|No space left on device|Temporary failure in name resolution|trouble with your network connection|exited with code 137/;

export function isTransient(error: unknown): boolean {
  return TRANSIENT_FAILURE.test(
    `${messageOf(error)}\n${error instanceof BootFailure ? error.log : ''}`,
  );
}

export const stepOf = ({ name }: App): string => (name ? `pages of ${name}` : 'pages');

function buildFinding(app: App, failure: BootFailure, request: RenderRequest): Finding[] {
  const severity = request.config.rules[BUILD_FAILED] ?? 'error';
  const verb = FAILS_TO[failure.stage];
  if (!verb || severity === 'off' || isTransient(failure)) return [];
  const { message, location } = findCompilerError(failure.log, request.folders.head, app.root);
  return [
    {
      id: findingId(BUILD_FAILED, app.name, failure.stage, location?.path ?? ''),
      rule: BUILD_FAILED,
      severity,
      status: 'new',
      message: `${app.name || 'The app'} does not ${verb}: ${message || failure.message}`,
      advice: `Fix this error. The base does ${verb}`,
      ...(location && { location }),
      edits: [],
      views: [],
    },
  ];
}

/** No page was seen, so this is never a pass, even where the finding is dismissed. */
export function headFailure(
  app: App,
  error: unknown,
  base: 'runs' | 'fails' | 'absent',
  request: RenderRequest,
): Outcome {
  const findings =
    base === 'runs' && error instanceof BootFailure ? buildFinding(app, error, request) : [];
  const which = base === 'fails' ? 'neither the base nor the head runs' : 'the head does not run';
  const reason = findings.length > 0 ? which : `${which}: ${messageOf(error)}`;
  return { ...failedStep(stepOf(app), reason), findings };
}
