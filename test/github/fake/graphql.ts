import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { buildClientSchema, type GraphQLSchema, getNamedType, graphqlSync } from 'graphql';
import { Refusal, Violation } from './errors.ts';
import { rootValue } from './graph.ts';

const MAX_PAGE = 100;
let schema: GraphQLSchema | undefined;

function loadSchema() {
  // The package exports no path to this file, and its entry builds a second schema.
  const folders = createRequire(import.meta.url).resolve.paths('@octokit/graphql-schema');
  const file = folders
    .map((folder) => join(folder, '@octokit/graphql-schema/schema.json'))
    .find(existsSync);
  const json = JSON.parse(readFileSync(file, 'utf8'));
  return buildClientSchema(json.data ?? json, { assumeValid: true });
}

const toCursor = (index) => btoa(`cursor:${index}`);

function fromCursor(cursor) {
  const match = Buffer.from(cursor, 'base64')
    .toString()
    .match(/^cursor:(\d+)$/);
  if (!match) throw new Violation(400, `\`${cursor}\` does not appear to be a valid cursor.`);
  return Number(match[1]);
}

function connection(items, { first, last, after, before }, name) {
  const size = first ?? last;
  if (size > MAX_PAGE || size < 0 || (first && last))
    throw new Violation(400, `\`${name}\` takes one of \`first\` and \`last\`, up to ${MAX_PAGE}.`);
  let start = after ? fromCursor(after) + 1 : 0;
  let end = before ? fromCursor(before) : items.length;
  if (last) start = Math.max(start, end - last);
  else end = Math.min(end, start + (first ?? 0));
  const edges = items
    .slice(start, end)
    .map((node, index) => ({ node, cursor: toCursor(start + index) }));
  const bounded = (value) => () => {
    if (Number.isInteger(size)) return value;
    throw new Violation(400, `You must provide a \`first\` or \`last\` value for \`${name}\`.`);
  };
  return {
    totalCount: items.length,
    edges: bounded(edges),
    nodes: bounded(edges.map(({ node }) => node)),
    pageInfo: {
      hasNextPage: end < items.length,
      hasPreviousPage: start > 0,
      startCursor: edges.at(0)?.cursor ?? null,
      endCursor: edges.at(-1)?.cursor ?? null,
    },
  };
}

function fieldResolver(source, args, _context, { fieldName, parentType, returnType }) {
  if (!(fieldName in source))
    throw new Violation(400, `The fake GitHub does not implement ${parentType}.${fieldName}`);
  const field = source[fieldName];
  const value = typeof field === 'function' ? field(args) : field;
  if (!getNamedType(returnType).name.endsWith('Connection')) return value;
  // Everything is stored oldest first.
  const ordered = args.orderBy?.direction === 'DESC' ? value.toReversed() : value;
  return connection(ordered, args, fieldName);
}

function errorType(cause) {
  if (!(cause instanceof Refusal) || cause instanceof Violation) return undefined;
  if (cause.headers?.['retry-after']) return 'RATE_LIMITED';
  if (cause.status === 422) return 'UNPROCESSABLE';
  return cause.status === 404 ? 'NOT_FOUND' : 'FORBIDDEN';
}

export function serveGraphql(site, { body }, token) {
  if (typeof body?.query !== 'string') throw new Violation(400, 'A query must be a string');
  schema ??= loadSchema();
  const result = graphqlSync({
    schema,
    source: body.query,
    variableValues: body.variables,
    operationName: body.operationName,
    rootValue: rootValue(site, token),
    fieldResolver,
  });
  const errors = result.errors?.map((error) => ({
    type: errorType(error.originalError),
    ...error.toJSON(),
  }));
  const mistakes = errors?.filter(({ type }) => !type) ?? [];
  site.violations.push(...mistakes.map(({ message }) => `POST /graphql: ${message}`));
  return {
    status: 200,
    headers: result.errors?.find((error) => error.originalError?.headers)?.originalError.headers,
    body: { data: mistakes.length > 0 ? undefined : result.data, errors },
  };
}
