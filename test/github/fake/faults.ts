import { STATUS_CODES } from 'node:http';
import { forbidden, Refusal } from './errors.ts';

const SECONDARY_LIMIT = 'You have exceeded a secondary rate limit. Please wait before you retry.';
const CREATIONS_A_MINUTE = 80;
const MINUTE = 60_000;

/** Counted by token, because a test runs in seconds the jobs that would be minutes apart. */
export function countCreation(token) {
  const now = Date.now();
  token.creations = token.creations.filter((time) => time > now - MINUTE);
  if (token.creations.length >= CREATIONS_A_MINUTE) {
    const seconds = Math.ceil((token.creations[0] + MINUTE - now) / 1000);
    throw new Refusal(403, SECONDARY_LIMIT, { headers: { 'retry-after': String(seconds) } });
  }
  token.creations.push(now);
}

export function passTime(site, seconds) {
  for (const token of site.tokens.values())
    token.creations = token.creations.map((time) => time - seconds * 1000);
}

function matches({ method, path, graphql }, request) {
  if (method && method.toUpperCase() !== request.method) return false;
  if (graphql && !request.body?.query?.match(graphql)) return false;
  if (typeof path === 'string') return path === request.path;
  return !path || request.path.match(path) !== null;
}

/** The first fault or hook that is waiting for this request, with one of its uses spent. */
export function take(rules, request) {
  const rule = rules.find((each) => each.times > 0 && matches(each, request));
  if (rule) rule.times -= 1;
  return rule;
}

/** A 403 is a rate limit if its body or headers say so, and otherwise a missing permission. */
export function faultResponse({ status, headers = {}, body }) {
  if (status === 200) {
    const errors = [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }];
    return { status, headers, body: body ?? { errors } };
  }
  const hints = JSON.stringify([headers, body]);
  if (status === 429 || (status === 403 && /rate.?limit|retry-after/i.test(hints))) {
    const wait = 'x-ratelimit-reset' in headers ? {} : { 'retry-after': '1' };
    return { status, headers: { ...wait, ...headers }, body: body ?? { message: SECONDARY_LIMIT } };
  }
  const message = status === 403 ? forbidden().message : STATUS_CODES[status];
  return { status, headers, body: body ?? { message } };
}
