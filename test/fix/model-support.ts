import { type Request, type Response, says } from '../model/support.ts';

export type Replacement = [path: string, find: string, replace: string];

export function proposes(...replacements: Replacement[]): Response {
  const edits = replacements.map(([path, find, replace]) => ({ path, find, replace }));
  return says({ summary: 'Let it fit', edits });
}

type Part = { text?: string; image_url?: { url: string } };

function partsOf(request: Request | undefined): Part[] {
  const content = (request?.body.messages.at(-1)?.content ?? []) as string | Part[];
  return typeof content === 'string' ? [{ text: content }] : content;
}

export const promptOf = (request: Request | undefined): string => partsOf(request)[0]?.text ?? '';

export const pictureOf = (request: Request | undefined): string | undefined =>
  partsOf(request)[1]?.image_url?.url;
