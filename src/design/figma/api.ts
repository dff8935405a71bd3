// Figma's REST API. The token is read here alone, and sent to that API alone.

import type { GetFileNodesResponse, GetImagesResponse } from '@figma/rest-api-spec';
import { messageOf, UsageError } from '../../report/errors.ts';
import { withinLimit } from '../../sandbox/network.ts';

const DEFAULT_API = 'https://api.figma.com';
const TIMEOUT_MS = 60_000;
const FILE_PATH = /^\/(?:design|file|proto|board|site)\/(\w+)(?:\/branch\/(\w+))?/;

export interface FigmaLink {
  fileKey: string;
  nodeId: string;
  version?: string;
}

export function isFigmaUrl(address: string): boolean {
  return URL.canParse(address) && /^(www\.|embed\.)?figma\.com$/.test(new URL(address).hostname);
}

/** A link spells `1:2` as `1-2`. */
export const toNodeId = (text: string): string => text.replaceAll('-', ':');

export function parseFigmaUrl(address: string): FigmaLink {
  const { pathname, searchParams } = new URL(address);
  const [, key, branchKey] = FILE_PATH.exec(pathname) ?? [];
  const node = searchParams.get('node-id');
  if (!key || !node) {
    throw new UsageError(
      'bad-design',
      `The Figma link names no ${key ? 'node' : 'file'}. Select the frame in Figma, and use “Copy link to selection”.`,
    );
  }
  const version = searchParams.get('version-id') ?? undefined;
  return { fileKey: branchKey ?? key, nodeId: toNodeId(node), version };
}

function readToken(): string {
  const token = process.env.FIGMA_TOKEN?.trim();
  if (!token) {
    throw new UsageError(
      'no-figma-token',
      'FIGMA_TOKEN is not set. Set it to a personal access token with the scope file_content:read, or give the saved JSON of the node.',
    );
  }
  // The error of fetch for a bad header would repeat it.
  if (/^[!-~]+$/.test(token)) return token;
  throw new UsageError('bad-figma-token', 'FIGMA_TOKEN is not a token. Copy it from Figma again.');
}

function refusalOf({ status, headers }: Response, { fileKey }: FigmaLink): Error {
  if (status === 401 || status === 403) {
    return new UsageError(
      'bad-figma-token',
      `Figma refused the token (${status}). Check that FIGMA_TOKEN has not expired, has the scope file_content:read, and that its owner may open the file.`,
    );
  }
  if (status === 404) {
    return new UsageError('bad-design', `Figma has no file ${fileKey} (404). Copy the link again.`);
  }
  if (status === 429) {
    const seconds = Number(headers.get('retry-after'));
    const when = seconds > 0 ? `in ${seconds} s` : 'later';
    return new Error(
      `Figma's rate limit is used up (429). Try again ${when}, and keep the design with --save, since some plans allow few requests a month`,
    );
  }
  return new Error(`Figma answered ${status}. Try again, or link to a smaller frame`);
}

async function ask(path: string, link: FigmaLink, query: object = {}): Promise<unknown> {
  const api = (process.env.FIGMA_API_URL || DEFAULT_API).replace(/\/$/, '');
  const { nodeId: ids, version } = link;
  const search = new URLSearchParams({ ids, ...(version && { version }), ...query });
  const response = await fetch(`${api}/v1/${path}?${search}`, {
    headers: { 'X-Figma-Token': readToken() },
    // A redirect would take the token along.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: Error) => {
    const cause = messageOf(error.cause ?? error);
    throw new Error(`Figma cannot be reached (${cause}). Check the network, or use saved JSON`);
  });
  if (!response.ok) throw refusalOf(response, link);
  try {
    return JSON.parse(await withinLimit(response).text());
  } catch (error) {
    if (error instanceof RangeError) {
      throw new Error(`Figma cannot be read: ${error.message}. Link to a smaller frame`);
    }
    throw new Error("Figma's answer is not JSON. Try again, and check any proxy");
  }
}

/** The answer without its thumbnail, whose signed address does not belong in a repository. */
export async function fetchNode(
  link: FigmaLink,
): Promise<Omit<GetFileNodesResponse, 'thumbnailUrl'>> {
  const answer = (await ask(`files/${link.fileKey}/nodes`, link)) as GetFileNodesResponse | null;
  if (!answer?.nodes?.[link.nodeId]) {
    throw new UsageError(
      'bad-design',
      `The Figma file has no node ${link.nodeId}. Select the frame in Figma, and copy its link again.`,
    );
  }
  const { thumbnailUrl: _, ...rest } = answer;
  return rest;
}

/** A PNG of exactly the node's box: without `use_absolute_bounds`, shadows would enlarge it. */
export async function fetchPicture(link: FigmaLink): Promise<Buffer> {
  const query = { format: 'png', scale: '1', use_absolute_bounds: 'true' };
  const { images } = (await ask(`images/${link.fileKey}`, link, query)) as GetImagesResponse;
  const address = images[link.nodeId];
  if (!address) throw new Error('Figma could not render the node');
  const response = await fetch(address, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok) throw new Error(`the picture's host answered ${response.status}`);
  return Buffer.from(await withinLimit(response).arrayBuffer());
}
