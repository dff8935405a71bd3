import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { APP_PATH, serveApp } from './apps.ts';
import { found, Refusal, Violation } from './errors.ts';
import { faultResponse, take } from './faults.ts';
import { serveGraphql } from './graphql.ts';
import { serveLfs } from './lfs.ts';
import { FORM_PATH, serveManifestForm } from './manifest.ts';
import { serveRest } from './rest.ts';
import { findRepository, findToken } from './state.ts';
import { serveBlob, serveGit } from './web.ts';

const GIT_PATH = /^(info\/refs|git-upload-pack|git-receive-pack)$/;

function parseJson(bytes) {
  try {
    return JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
}

async function readRequest(site, incoming) {
  const url = new URL(site.url + incoming.url);
  // A client that is killed in mid-request has asked nothing.
  const bytes = await buffer(incoming).catch(() => undefined);
  if (!bytes) return undefined;
  return {
    method: incoming.method,
    headers: incoming.headers,
    url,
    rawPath: url.pathname,
    path: decodeURIComponent(url.pathname),
    query: Object.fromEntries(url.searchParams),
    secret: incoming.headers.authorization?.match(/^(?:token|bearer) (.+)$/i)?.[1],
    bytes,
    body: parseJson(bytes),
  };
}

function route(site, request) {
  if (FORM_PATH.test(request.path)) return serveManifestForm(site, request);
  if (APP_PATH.test(request.path)) return serveApp(site, request);
  const [, name = '', rest] = request.path.match(/^\/([^/]+\/[^/]+?)(?:\.git)?\/(.*)$/) ?? [];
  const state = findRepository(site, name);
  if (GIT_PATH.test(rest)) return serveGit(found(state), request);
  if (rest?.startsWith('info/lfs/objects/')) return serveLfs(found(state), request);
  if (state || /^\/(acme\/|favicon)/.test(request.path)) return serveBlob(found(state), request);
  const token = findToken(site, request.secret);
  if (!token) throw new Refusal(401, 'Bad credentials');
  if (request.bytes.length > 0 && request.body === undefined)
    throw new Violation(400, 'Problems parsing JSON');
  const isGraphql = request.method === 'POST' && request.path === '/graphql';
  return isGraphql ? serveGraphql(site, request, token) : serveRest(site, request, token);
}

async function perform(site, request) {
  try {
    return await route(site, request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Violation)
      site.violations.push(`${request.method} ${request.path}: ${error.message}`);
    return error;
  }
}

async function answer(site, incoming) {
  const request = await readRequest(site, incoming);
  if (!request) return { status: 400 };
  const at = Date.now();
  await take(site.hooks, request)?.action();
  const fault = site.isDown ? { status: 503 } : take(site.faults, request);
  const served = !fault || fault.applied ? await perform(site, request) : undefined;
  const response = fault ? faultResponse(fault) : served;
  const { method, path, query, body } = request;
  site.requests.push({ method, path, query, status: response.status, body, at });
  return response;
}

export async function listen(site) {
  const server = createServer(async (incoming, outgoing) => {
    const { status, headers, body } = await answer(site, incoming).catch((error) => {
      // A client may well survive a 500, so a crash here must show somewhere else.
      site.violations.push(`The fake GitHub crashed on ${incoming.url}: ${error.stack}`);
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
  site.url = `http://127.0.0.1:${server.address().port}`;
  return server;
}
