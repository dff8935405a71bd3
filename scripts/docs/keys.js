// Tables of a format's keys, from its JSON Schema.

import { code, plain, table } from './markdown.js';

const SCALARS = { string: 'text', integer: 'whole number', boolean: '`true` or `false`' };

const alternativesOf = (schema) => schema.anyOf?.flatMap(alternativesOf) ?? [schema];

/** The keys of a value, or of its entries if it is a list. */
function shapeOf(schema) {
  return alternativesOf(schema)
    .flatMap((one) => (one.items ? alternativesOf(one.items) : one))
    .find(({ properties }) => properties);
}

function rangeOf({ minimum, maximum }) {
  return minimum !== undefined && maximum < Number.MAX_SAFE_INTEGER
    ? `, ${minimum} to ${maximum}`
    : '';
}

function kindsOf(schema) {
  if (schema.anyOf) return schema.anyOf.flatMap(kindsOf);
  if (Array.isArray(schema.type)) return schema.type.flatMap((type) => kindsOf({ type }));
  if (schema.const !== undefined) return [code(schema.const)];
  if (schema.enum) return schema.enum.map(code);
  if (schema.type === 'array') return ['list'];
  if (schema.type === 'object') return ['map'];
  return [`${SCALARS[schema.type] ?? schema.type}${rangeOf(schema)}`];
}

function defaultOf({ default: value }) {
  if (Array.isArray(value)) return value.length > 0 ? code(`[${value.join(', ')}]`) : '';
  return value === undefined || typeof value === 'object' ? '' : code(value);
}

function rowsOf(shape, prefix, isElsewhere) {
  return Object.entries(shape.properties).flatMap(([key, schema]) => {
    const path = `${prefix}${key}`;
    if (!schema.description) throw new Error(`The key ${path} needs a describe() in its schema.`);
    const row = [
      code(path),
      [...new Set(kindsOf(schema))].join(' or '),
      shape.required?.includes(key) ? 'Required' : defaultOf(schema),
      plain(schema.description),
    ];
    const inner = shapeOf(schema);
    if (!inner || isElsewhere(path)) return [row];
    return [row, ...rowsOf(inner, `${path}${schema.type === 'object' ? '' : '[]'}.`, isElsewhere)];
  });
}

/** A key in `closed` is listed without the keys inside it. */
export function keyTable(schema, closed = []) {
  const rows = rowsOf(shapeOf(schema), '', (path) => closed.includes(path));
  return table(['Key', 'Value', 'Default', 'Meaning'], rows);
}
