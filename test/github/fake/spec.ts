import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv';
import { Violation } from './errors.ts';

const SPEC = '@octokit/openapi/generated/api.github.com.json';
const options = { nullable: true, unknownFormats: 'ignore', validateSchema: false, logger: false };
const bodyAjv = new Ajv(options);
const textAjv = new Ajv({ ...options, coerceTypes: true });
let spec = null;
let operations = null;

const dereference = (node) =>
  node.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], spec)
    : node;

/** Inlines references and forbids unknown properties, which GitHub would silently ignore. */
function strict(node) {
  if (Array.isArray(node)) return node.map(strict);
  if (node === null || typeof node !== 'object') return node;
  const entries = Object.entries(dereference(node)).map(([key, value]) => [key, strict(value)]);
  const schema = Object.fromEntries(entries);
  if (schema.type === 'object' && schema.properties) schema.additionalProperties ??= false;
  return schema;
}

function loadOperations() {
  spec = JSON.parse(readFileSync(createRequire(import.meta.url).resolve(SPEC), 'utf8'));
  const literalLength = (template) => template.replace(/\{.*?\}/g, '').length;
  return Object.entries(spec.paths)
    .sort(([a], [b]) => literalLength(b) - literalLength(a))
    .flatMap(([template, methods]) => {
      const source = template.replace(/\{(.*?)\}/g, (_, name) =>
        name === 'ref' ? '(?<ref>.+)' : `(?<${name.replaceAll('-', '_')}>[^/]+)`,
      );
      return Object.entries(methods).map(([method, definition]) => ({
        method: method.toUpperCase(),
        pattern: new RegExp(`^${source}$`),
        definition,
      }));
    });
}

function parameterSchema(definition, place) {
  const parameters = (definition.parameters ?? [])
    .map(dereference)
    .filter((parameter) => parameter.in === place);
  return strict({
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  });
}

function compile({ definition }) {
  const body = definition.requestBody?.content['application/json']?.schema;
  return {
    path: textAjv.compile(parameterSchema(definition, 'path')),
    query: textAjv.compile(parameterSchema(definition, 'query')),
    body: bodyAjv.compile(body ? strict(body) : { maxProperties: 0 }),
  };
}

/** Finds the request's operation in GitHub's specification and holds the request to it. */
export function validateRequest({ method, rawPath, query, body }) {
  operations ??= loadOperations();
  const operation = operations.find((each) => each.method === method && each.pattern.test(rawPath));
  if (!operation) throw new Violation(400, 'The specification has no such operation');
  operation.validators ??= compile(operation);

  const groups = Object.entries(rawPath.match(operation.pattern).groups ?? {});
  const path = Object.fromEntries(groups.map(([name, text]) => [name, decodeURIComponent(text)]));
  const parts = { path, query: { ...query }, body: body ?? {} };
  for (const [part, validate] of Object.entries(operation.validators)) {
    if (validate(parts[part])) continue;
    const [{ dataPath, message, params }] = validate.errors;
    const extra = params.additionalProperty ? `: ${params.additionalProperty}` : '';
    throw new Violation(422, `Invalid request. ${part}${dataPath} ${message}${extra}`);
  }

  const { operationId, responses, parameters = [] } = operation.definition;
  const successes = Object.keys(responses).filter((status) => status.startsWith('2'));
  return {
    operationId,
    status: successes.includes('201') ? 201 : Number(successes[0]),
    isPaged: parameters.some((parameter) => dereference(parameter).name === 'per_page'),
    params: parts.path,
    query: parts.query,
    body: parts.body,
  };
}
