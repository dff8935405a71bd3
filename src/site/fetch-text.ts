import { fetchAnywhere } from '../sandbox/network.ts';

const TIMEOUT_MS = 15_000;

/** A file that a site may have, or ''. No redirect is followed, as the headers may be secret. */
export function fetchText(address: string, headers: Record<string, string>): Promise<string> {
  return fetchAnywhere(address, {
    headers,
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  })
    .then((response) => (response.ok ? response.text() : ''))
    .catch(() => '');
}
