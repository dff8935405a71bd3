import { checkRoutes } from './checks.ts';
import { commentRoutes } from './comments.ts';
import { forbidden, found, Violation } from './errors.ts';
import { countCreation } from './faults.ts';
import { gitObjectRoutes } from './git-objects.ts';
import { gitRefRoutes } from './git-refs.ts';
import { findPull, pullRoutes } from './pulls.ts';
import { repositoryRoutes } from './repository.ts';
import { reviewRoutes } from './reviews.ts';
import { runRoutes } from './runs.ts';
import { validateRequest } from './spec.ts';
import { allows, asSeenBy, findRepository, reaches } from './state.ts';

const VERSIONS = ['2022-11-28', '2026-03-10'];

/** Handlers by operation id, under the permission that they need. */
const ROUTES = {
  metadata: repositoryRoutes,
  'pull-requests': { ...pullRoutes, ...commentRoutes, ...reviewRoutes },
  checks: checkRoutes,
  contents: { ...gitObjectRoutes, ...gitRefRoutes },
  actions: runRoutes,
};

export function paginate(result, url, query) {
  const key = Object.keys(result).find((name) => Array.isArray(result[name]));
  const items = Array.isArray(result) ? result : result[key];
  const size = Math.min(query.per_page || 30, 100);
  const page = query.page || 1;
  const last = Math.ceil(items.length / size);
  const relations = {
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  };
  const links = Object.entries(relations).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set('page', number);
    return `<${target}>; rel="${relation}"`;
  });
  const shown = items.slice((page - 1) * size, page * size);
  return {
    headers: links.length > 0 ? { link: links.join(', ') } : {},
    body: Array.isArray(result) ? shown : { ...result, [key]: shown },
  };
}

export function serveRest(site, request, token) {
  const version = request.headers['x-github-api-version'];
  if (!VERSIONS.includes(version))
    throw new Violation(400, `X-GitHub-Api-Version must be ${VERSIONS.join(' or ')}`);
  const { operationId, status, isPaged, params, query, body } = validateRequest(request);
  const scope = Object.keys(ROUTES).find((name) => operationId in ROUTES[name]);
  if (!scope) throw new Violation(400, `The fake GitHub does not implement ${operationId}`);
  const repository = findRepository(site, `${params.owner}/${params.repo}`);
  const state = asSeenBy(found(reaches(token, repository) && repository), token);
  if (!allows(token, scope, request.method === 'GET' ? 'read' : 'write')) throw forbidden();
  if (request.method === 'POST') countCreation(token);

  const number = params.pull_number ?? params.issue_number;
  const pull = number === undefined ? undefined : findPull(state, number);
  const result = ROUTES[scope][operationId]({ state, pull, params, query, body, version });
  return { status, ...(isPaged ? paginate(result, request.url, query) : { body: result }) };
}
