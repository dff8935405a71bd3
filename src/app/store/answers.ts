import type { OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { reportScript } from '../../output/html/script.ts';
import { REPORT_PAGE } from './links.ts';

const HTML = 'text/html; charset=utf-8';
const TEXT = 'text/plain; charset=utf-8';
const TYPES: Record<string, string> = {
  '.html': HTML,
  '.json': 'application/json',
  '.md': TEXT,
  '.patch': TEXT,
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.webp': 'image/webp',
};
const CACHED_SECONDS = 3600;

const RUN_AGAIN = 'Re-run the check on the pull request to get a new report.';
const REFUSALS = {
  invalid: [403, 'This link is not valid', 'Open it again from the pull request, in full.'],
  expired: [410, 'This link has expired', RUN_AGAIN],
  gone: [404, 'This file is not stored', `It was deleted or replaced. ${RUN_AGAIN}`],
  method: [405, 'Reports can only be read', 'Open the link in a browser.'],
  unavailable: [503, 'This report cannot be read now', 'Its storage failed. Try again soon.'],
} as const;

type Refusal = keyof typeof REFUSALS;

/** The host itself writes a report's page. It may run our script, and open an editor. */
function pagePolicy(): string[] {
  return [
    'sandbox allow-scripts allow-top-navigation-to-custom-protocols',
    `script-src ${reportScript().source}`,
  ];
}

/** A report was made beside a stranger's code: it gets no origin, no script of its own and no other host. */
function safeHeaders(pictureSources: string, isPage = false): OutgoingHttpHeaders {
  const policy = [
    ...(isPage ? pagePolicy() : ['sandbox']),
    "default-src 'none'",
    `img-src ${pictureSources}`,
    "style-src 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    'content-security-policy': policy.join('; '),
    'x-content-type-options': 'nosniff',
    'referrer-policy': 'no-referrer',
    'x-robots-tag': 'noindex',
  };
}

export function fileHeaders(
  file: { path: string; size: number; expiresAt: number },
  origin: string,
): OutgoingHttpHeaders {
  const type = TYPES[extname(file.path).toLowerCase()];
  const secondsLeft = Math.max(0, Math.floor((file.expiresAt - Date.now()) / 1000));
  return {
    // The origin is named, since a sandboxed page has none of its own.
    ...safeHeaders(`'self' ${origin} data:`, file.path === REPORT_PAGE),
    'content-type': type ?? 'application/octet-stream',
    ...(type ? {} : { 'content-disposition': 'attachment' }),
    'content-length': file.size,
    'cache-control': `private, max-age=${Math.min(secondsLeft, CACHED_SECONDS)}`,
  };
}

export function refuse(response: ServerResponse, refusal: Refusal): void {
  const [status, title, advice] = REFUSALS[refusal];
  response.writeHead(status, {
    ...safeHeaders("'none'"),
    'content-type': HTML,
    'cache-control': 'no-store',
    allow: 'GET, HEAD',
  });
  response.end(`<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · Lookgate</title>
<body style="font: 1rem/1.5 system-ui; max-width: 36rem; margin: 20vh auto; padding: 0 1rem">
<h1>${title}</h1>
<p>${advice}</p>
</html>
`);
}
