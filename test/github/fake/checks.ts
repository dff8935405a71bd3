import { forbidden, found, Refusal, Violation } from './errors.ts';
import { timestamp, webUrl } from './state.ts';

const MAX_ANNOTATION_BYTES = 64 * 1024;

/** The limits that the specification states only in prose. */
function checkAnnotation({ title = '', message, raw_details = '', ...place }) {
  if ([...title].length > 255) throw new Violation(422, 'An annotation title is too long');
  if ([message, raw_details].some((text) => Buffer.byteLength(text) > MAX_ANNOTATION_BYTES))
    throw new Violation(422, 'An annotation is larger than 64 KB');
  if (place.start_line !== place.end_line && (place.start_column || place.end_column))
    throw new Violation(422, 'Only an annotation on one line may have columns');
}

function update(check, { output = {}, ...fields }) {
  const { annotations = [], images, ...texts } = output;
  if ((fields.status === 'completed' || fields.completed_at) && !fields.conclusion)
    throw new Violation(422, 'A completed check run needs a conclusion');
  if (fields.conclusion === 'stale') throw new Violation(422, 'Only GitHub may set stale');
  if (['waiting', 'requested', 'pending'].includes(fields.status))
    throw new Violation(422, `Only GitHub Actions may set ${fields.status}`);
  annotations.forEach(checkAnnotation);

  // A conclusion once given stays: a completed check run cannot be reopened.
  Object.assign(check, fields);
  if (check.conclusion) check.status = 'completed';
  if (fields.conclusion) check.completed_at = timestamp(fields.completed_at);
  check.started_at = timestamp(check.started_at);
  if (check.statuses.at(-1) !== check.status) check.statuses.push(check.status);
  check.annotations.push(...annotations);
  check.images = images ?? check.images;
  Object.assign(check.output, texts, { annotations_count: check.annotations.length });
  return check;
}

/** An app has one suite on a commit. */
const suiteId = ({ checks, app, nextId }, sha) =>
  checks.find((check) => check.head_sha === sha && check.app.id === app.id)?.check_suite.id ??
  nextId();

function create({ state, body }) {
  if (!state.git.has(body.head_sha, 'commit'))
    throw new Refusal(422, `No commit found for SHA: ${body.head_sha}`);
  const id = state.nextId();
  const check = {
    id,
    node_id: `CR_${id}`,
    html_url: webUrl(state, `runs/${id}`),
    app: state.app,
    check_suite: { id: suiteId(state, body.head_sha) },
    external_id: '',
    status: 'queued',
    conclusion: null,
    completed_at: null,
    output: { title: null, summary: null, text: null },
    annotations: [],
    actions: [],
    /** Each status that it has had. */
    statuses: [],
  };
  state.checks.push(update(check, body));
  return check;
}

function listForRef({ state, params, query }) {
  const sha = state.git.resolve(params.ref);
  if (!sha) throw new Refusal(422, `No commit found for SHA: ${params.ref}`);
  const newestFirst = state.checks.filter((check) => check.head_sha === sha).reverse();
  const isLatest = (check) => newestFirst.find(({ name }) => name === check.name) === check;
  const checks = newestFirst
    .filter((check) => query.filter === 'all' || isLatest(check))
    .filter((check) => !query.check_name || check.name === query.check_name)
    .filter((check) => !query.status || check.status === query.status)
    .filter((check) => !query.app_id || check.app.id === query.app_id);
  return { total_count: checks.length, check_runs: checks.map(checkJson) };
}

export const checkJson = ({ annotations, images, actions, statuses, ...shown }) => shown;
const target = ({ state, params }) =>
  found(state.checks.find(({ id }) => id === params.check_run_id));

function owned(call) {
  const check = target(call);
  if (check.app.id !== call.state.app.id) throw forbidden();
  return check;
}

export const checkRoutes = {
  'checks/create': (call) => checkJson(create(call)),
  'checks/update': (call) => checkJson(update(owned(call), call.body)),
  'checks/get': (call) => checkJson(target(call)),
  'checks/list-annotations': (call) => target(call).annotations,
  'checks/list-for-ref': listForRef,
};
