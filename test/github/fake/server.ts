import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Refusal, Violation } from './errors.ts';
import { faultResponse, take } from './faults.ts';
import { serveGraphql } from './graphql.ts';
import { serveLfs } from './lfs.ts';
import { serveRest } from './rest.ts';
import { serveBlob, serveGit } from './web.ts';

const GIT_PATH = /^\/acme\/shop(\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

function parseJson(bytes) {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

async function readRequest(state, incoming) {
  const url = new URL(state.url + incoming.url);
  const bytes = await buffer(incoming);
  return {
    method: incoming.method,
    headers: incoming.headers,
    url,
    rawPath: url.pathname,
    path: decodeURIComponent(url.pathname),
    query: Object.fromEntries(url.searchParams),
    bytes,
    body: parseJson(bytes),
  };
}

function route(state, request) {
  if (GIT_PATH.test(request.path)) return serveGit(state, request);
  if (request.path.startsWith('/acme/shop.git/info/lfs/objects/')) return serveLfs(state, request);
  if (/^\/(acme\/|favicon)/.test(request.path)) return serveBlob(state, request);
  const secret = request.headers.authorization?.match(/^(?:token|bearer) (.+)$/i)?.[1];
  const token = state.tokens.get(secret);
  if (!token) throw new Refusal(401, 'Bad credentials');
  if (request.bytes.length > 0 && request.body === undefined)
    throw new Violation(400, 'Problems parsing JSON');
  const isGraphql = request.method === 'POST' && request.path === '/graphql';
  return isGraphql ? serveGraphql(state, request, token) : serveRest(state, request, token);
}

async function perform(state, request) {
  try {
    return await route(state, request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Violation)
      state.violations.push(`${request.method} ${request.path}: ${error.message}`);
    return error;
  }
}

async function answer(state, incoming) {
  const request = await readRequest(state, incoming);
  const at = Date.now();
  await take(state.hooks, request)?.action();
  const fault = take(state.faults, request);
  const served = !fault || fault.applied ? await perform(state, request) : undefined;
  const response = fault ? faultResponse(fault) : served;
  const { method, path, query, body } = request;
  state.requests.push({ method, path, query, status: response.status, body, at });
  return response;
}

export async function listen(state) {
  const server = createServer(async (incoming, outgoing) => {
    const { status, headers, body } = await answer(state, incoming).catch((error) => {
      // A client may well survive a 500, so a crash here must show somewhere else.
      state.violations.push(`The fake GitHub crashed on ${incoming.url}: ${error.stack}`);
      return new Refusal(500, error.message);
    });
    const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
    const type = isRaw ? 'text/html' : 'application/json; charset=utf-8';
    outgoing.writeHead(status, { 'content-type': type, ...headers });
    outgoing.end(isRaw ? body : JSON.stringify(body));
  });
  // Closing an idle connection would race with a client in this same, often blocked, process.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  state.url = `http://127.0.0.1:${server.address().port}`;
  return server;
}
