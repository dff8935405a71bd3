import type { ServerResponse } from 'node:http';
import escapeHtml from 'escape-html';
import type { Settings } from '../settings.ts';
import { manifestOf, PERMISSIONS } from './manifest.ts';
import { reply } from './server.ts';

const STYLE = `:root { color-scheme: light dark; }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 36rem; margin: 3rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
input, button { font: inherit; padding: 0.4rem 0.8rem; margin: 0.25rem 0; max-width: 100%; box-sizing: border-box; }
label { display: block; }`;

export function replyWithPage(response: ServerResponse, status: number, body: string): true {
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Set up Lookgate</title>
<style>${STYLE}</style>
<main><h1>Set up Lookgate</h1>${body}</main>
</html>`;
  return reply(response, status, page, {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy':
      "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    // The address holds the key to the setup.
    'referrer-policy': 'no-referrer',
  });
}

export function paragraph(text: string): string {
  return `<p>${escapeHtml(text)}</p>`;
}

function hidden(name: string, value: string): string {
  return `<input type="hidden" name="${name}" value="${escapeHtml(value)}">`;
}

function reachWarning(publicUrl: string): string {
  if (!/^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(publicUrl).hostname)) return '';
  return paragraph(
    `GitHub cannot reach ${publicUrl}. Set LOOKGATE_PUBLIC_URL to this server's public address, and start it again.`,
  );
}

export function registrationForms(
  { publicUrl, serverUrl }: Pick<Settings, 'publicUrl' | 'serverUrl'>,
  { token, state, organization }: { token: string; state: string; organization: string },
): string {
  const owner = organization ? `/organizations/${encodeURIComponent(organization)}` : '';
  const action = `${serverUrl}${owner}/settings/apps/new?state=${state}`;
  const permissions = Object.entries(PERMISSIONS).map(
    ([name, level]) => `<li>${name.replace('_', ' ')}: ${level}</li>`,
  );
  return `${reachWarning(publicUrl)}
<p>GitHub will create a private App with these permissions, and hand its key to this server.</p>
<ul>${permissions.join('')}</ul>
<form method="get">
${hidden('token', token)}
<label for="organization">The organisation whose repositories it checks (empty for your own)</label>
<input id="organization" name="organization" value="${escapeHtml(organization)}">
<button>Change the owner</button>
</form>
<form method="post" action="${escapeHtml(action)}">
${hidden('manifest', JSON.stringify(manifestOf(publicUrl, organization)))}
<p><button>Register the App for ${escapeHtml(organization || 'your own account')}</button></p>
</form>`;
}
