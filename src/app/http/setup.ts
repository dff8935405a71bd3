import { randomBytes } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { Octokit } from '@octokit/rest';
import type { Logger } from 'pino';
import { z } from 'zod';
import { SILENT } from '../../github/client.ts';
import { messageOf } from '../../report/errors.ts';
import { type Credentials, saveCredentials } from '../credentials.ts';
import { fetchInTime } from '../probot.ts';
import type { Settings } from '../settings.ts';
import { RETURN_PATH, SETUP_PATH } from './manifest.ts';
import { isSameSecret, type Route, reply } from './server.ts';
import { paragraph, registrationForms, replyWithPage } from './setup-pages.ts';

interface Setup {
  /** Only its holder can register an App, and only once. */
  link: string;
  route: Route;
}

const appSchema = z.object({
  id: z.int(),
  pem: z.string(),
  webhook_secret: z.string(),
  html_url: z.url(),
});

async function fetchApp(apiUrl: string, code: string): Promise<z.infer<typeof appSchema>> {
  const octokit = new Octokit({
    baseUrl: apiUrl,
    request: { fetch: fetchInTime },
    // It would log the address, which holds the code.
    log: SILENT,
  });
  const { data } = await octokit.rest.apps.createFromManifest({ code });
  return appSchema.parse(data);
}

/** GitHub's manifest flow. Probot's own is open to anyone, writes `.env` and calls an outside relay. */
export function createSetup(
  settings: Pick<Settings, 'publicUrl' | 'serverUrl' | 'apiUrl' | 'dataDir'>,
  log: Logger,
  onRegistered: (credentials: Credentials) => Promise<void>,
): Setup {
  const token = randomBytes(24).toString('hex');
  const state = randomBytes(24).toString('hex');
  // GitHub hands the key over once, so it is kept for another try if it cannot be saved.
  let app: z.infer<typeof appSchema> | undefined;
  let registration: Promise<string> | undefined;

  async function register(code: string): Promise<string> {
    app ??= await fetchApp(settings.apiUrl, code);
    const credentials = { appId: app.id, privateKey: app.pem, webhookSecret: app.webhook_secret };
    await saveCredentials(settings.dataDir, credentials);
    await onRegistered(credentials);
    log.info({ appId: app.id }, 'Registered the App');
    return `${app.html_url}/installations/new`;
  }

  async function finish(response: ServerResponse, code: string): Promise<true> {
    try {
      registration ??= register(code);
      const location = await registration;
      return reply(response, 303, 'Registered. Now install the App.', { location });
    } catch (error) {
      registration = undefined;
      log.error({ err: error }, 'The registration failed');
      const next = app ? 'Mend that, and reload' : 'Open the setup link again, or reload';
      const text = `The registration failed (${messageOf(error)}). ${next} this page.`;
      return replyWithPage(response, app ? 500 : 502, paragraph(text));
    }
  }

  const route: Route = async (_request, response, { pathname, searchParams: query }) => {
    if (pathname === RETURN_PATH && isSameSecret(query.get('state'), state)) {
      return finish(response, query.get('code') ?? '');
    }
    if (app || !['/', SETUP_PATH, RETURN_PATH].includes(pathname)) return false;
    if (pathname === SETUP_PATH && isSameSecret(query.get('token'), token)) {
      const organization = query.get('organization')?.trim() ?? '';
      const forms = registrationForms(settings, { token, state, organization });
      return replyWithPage(response, 200, forms);
    }
    const text = 'To register the App, open the link that the server printed when it last started.';
    return replyWithPage(response, pathname === '/' ? 200 : 403, paragraph(text));
  };
  return { link: `${settings.publicUrl}${SETUP_PATH}?token=${token}`, route };
}
