import { fetchAnywhere } from '../sandbox/network.ts';

const TIMEOUT_MS = 5000;

/** Empty if the site does not have it. */
export async function download(url: string): Promise<string> {
  try {
    const response = await fetchAnywhere(url, {
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const text = await response.text();
    return response.ok ? text : '';
  } catch {
    return '';
  }
}
