import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../report/errors.ts';
import { fetchAnywhere } from '../sandbox/network.ts';
import { BootFailure } from './app.ts';

const USUAL_PLACES = ['/version.json', '/version.txt', '/version', '/api/version', '/api/health'];
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
const REQUEST_TIMEOUT_MS = 15_000;
const MAX_REDIRECTS = 5;

interface PreviewOptions {
  url: string;
  headers: Record<string, string>;
  /** Without it, any deployment that answers will do. */
  commit?: string;
  version?: string;
  timeoutMs: number;
}

/** `text` is the headers and body of a good answer, and `url` is where redirects ended. */
type Reply = { url: URL; text: string } | { status?: number; trouble: string };

/** A query or a password in the address may be a secret. */
const shown = (url: URL): string => url.origin + url.pathname;

function holdsCommit(text: string, commit: string): boolean {
  const ids = text.toLowerCase().match(/[\da-f]{7,}/g) ?? [];
  return ids.some((id) => commit.startsWith(id));
}

/** A query does not count: any old deployment answers whatever is added there. */
const namesCommit = (url: URL, commit: string): boolean => holdsCommit(shown(url), commit);

async function ask(address: URL, { headers }: PreviewOptions): Promise<Reply> {
  let url = address;
  try {
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const response = await fetchAnywhere(url, {
        headers: { 'cache-control': 'no-cache', ...(url.origin === address.origin && headers) },
        redirect: 'manual',
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      });
      const { status } = response;
      const body = await response.text();
      if (response.ok)
        return { url, text: `${[...response.headers.values()].join('\n')}\n${body}` };
      const location = response.headers.get('location');
      if (status >= 400 || !location) return { status, trouble: `answers with HTTP ${status}` };
      url = new URL(location, url);
      if (url.hostname !== address.hostname) return { trouble: `redirects to ${url.origin}` };
    }
    return { trouble: 'redirects without end' };
  } catch (error) {
    const cause = (error as { cause?: { code?: string } }).cause?.code ?? messageOf(error);
    return { trouble: `does not answer (${cause})` };
  }
}

function refusal(url: URL, status: number, { headers }: PreviewOptions): BootFailure {
  const names = Object.keys(headers);
  const remedy =
    names.length > 0
      ? `Check the value of ${names.join(', ')} under app.headers`
      : 'Add what lets a visitor in, such as a bypass token, under app.headers';
  return new BootFailure('preview', `${shown(url)} answers with HTTP ${status}. ${remedy}`);
}

/** Why the deployment cannot be used yet, or nothing if it can. */
async function findObstacle(page: URL, options: PreviewOptions): Promise<string | undefined> {
  const { commit, version } = options;
  const url = version ? new URL(version, page) : page;
  const reply = await ask(url, url.origin === page.origin ? options : { ...options, headers: {} });
  if ('trouble' in reply) {
    if (reply.status === 401 || reply.status === 403) throw refusal(url, reply.status, options);
    const remedy = 'Check the address and app.headers, or raise app.timeout if deploying is slow';
    return `${shown(url)} ${reply.trouble}. ${remedy}`;
  }
  if (!commit || commit === 'working-tree' || holdsCommit(reply.text, commit)) return undefined;

  const lack = `${shown(url)} does not show commit ${commit.slice(0, 7)}`;
  if (version) return `${lack}. Check that this commit is deployed, or raise app.timeout`;
  if (namesCommit(reply.url, commit)) return undefined;
  const others = await Promise.all(USUAL_PLACES.map((place) => ask(new URL(place, page), options)));
  if (others.some((other) => 'text' in other && holdsCommit(other.text, commit))) return undefined;
  return `${lack}, so it may be an older build. Put $LOOKGATE_COMMIT in its address, or set app.version to a route whose answer holds the commit id`;
}

function parseAddress(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const remedy = 'Start app.url and app.baseUrl with https:// or http://';
    throw new BootFailure('preview', `the deployment's address is not a web address. ${remedy}`);
  }
  if (url.username || url.password) {
    const remedy = 'Send it as Authorization under app.headers';
    throw new BootFailure('preview', `the address ${shown(url)} holds a password. ${remedy}`);
  }
  return url;
}

function checkHeaders(headers: Record<string, string>): void {
  for (const [name, value] of Object.entries(headers)) {
    try {
      new Headers().set(name, value);
    } catch {
      // The error would quote the value.
      throw new BootFailure('preview', `${name} is not a valid header. Correct it in app.headers`);
    }
  }
}

/** Waits until the deployment proves that it is this commit's. */
export async function waitForPreview(options: PreviewOptions): Promise<{ notes: string[] }> {
  const page = parseAddress(options.url);
  checkHeaders(options.headers);
  const deadline = Date.now() + options.timeoutMs;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    const obstacle = await findObstacle(page, options);
    if (!obstacle) break;
    const left = deadline - Date.now();
    if (left <= 0) {
      throw new BootFailure('preview', `after ${options.timeoutMs / 1000} s, ${obstacle}`);
    }
    await sleep(Math.min(pause, left));
  }
  const note = `${shown(page)} was checked as it is deployed, without the uncommitted changes`;
  return { notes: options.commit === 'working-tree' ? [note] : [] };
}
