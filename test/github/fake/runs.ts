import { found, Refusal } from './errors.ts';
import { branchTip, findPull, pullJson } from './pulls.ts';
import { repositoryJson, timestamp, userJson, webUrl } from './state.ts';

/** Returns the stored run, so a test can finish it by setting `status` and `conclusion`. */
export function addRun(state, options = {}) {
  const { event = 'pull_request', name = 'Lookgate', status = 'completed', createdAt } = options;
  const pull = options.pull && pullJson(state, findPull(state, options.pull));
  const repository = repositoryJson(state);
  // Comment and workflow_run triggers run on the default branch.
  const onPull = pull && event.startsWith('pull_request');
  const head = onPull
    ? pull.head
    : { ref: 'main', sha: branchTip(state, 'main'), repo: repository };
  const id = state.nextId();
  const run = {
    id,
    name,
    path: options.path ?? '.github/workflows/lookgate.yml',
    event,
    status,
    conclusion: options.conclusion ?? (status === 'completed' ? 'success' : null),
    run_attempt: 1,
    created_at: timestamp(createdAt),
    head_branch: options.headBranch ?? head.ref,
    head_sha: options.headSha ?? head.sha,
    head_repository: head.repo,
    repository,
    actor: pull?.user ?? userJson('writer'),
    html_url: webUrl(state, `actions/runs/${id}`),
    pull_requests:
      onPull && !head.repo.fork
        ? [{ id: pull.id, number: pull.number, head, base: pull.base }]
        : [],
  };
  state.runs.push(run);
  return run;
}

function listRuns({ state, query }) {
  const runs = state.runs
    .filter((run) => !query.head_sha || run.head_sha === query.head_sha)
    .filter((run) => !query.event || run.event === query.event)
    .filter((run) => !query.branch || run.head_branch === query.branch)
    .filter((run) => !query.status || [run.status, run.conclusion].includes(query.status))
    .sort((a, b) => b.created_at.localeCompare(a.created_at) || b.id - a.id);
  return { total_count: runs.length, workflow_runs: runs };
}

const target = ({ state, params }) => found(state.runs.find(({ id }) => id === params.run_id));

function rerun(call) {
  const run = target(call);
  if (run.status !== 'completed') throw new Refusal(403, 'This workflow is already running');
  Object.assign(run, { status: 'queued', conclusion: null, run_attempt: run.run_attempt + 1 });
  call.state.reruns.push(run.id);
  return {};
}

export const runRoutes = {
  'actions/list-workflow-runs-for-repo': listRuns,
  'actions/get-workflow-run': target,
  'actions/re-run-workflow': rerun,
};
