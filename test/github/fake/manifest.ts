import { randomBytes } from 'node:crypto';
import { found, Violation } from './errors.ts';
import { appJson, registerApp } from './installations.ts';

export const FORM_PATH = /^(\/organizations\/[^/]+)?\/settings\/apps\/new$/;

/** GitHub refuses a manifest that subscribes to an event without its permission. */
const NEEDED = {
  check_run: 'checks',
  check_suite: 'checks',
  issue_comment: 'issues',
  merge_group: 'merge_queues',
  pull_request: 'pull_requests',
  pull_request_review_comment: 'pull_requests',
};

/** The page to which a manifest is posted, with a user who agrees at once. */
export function serveManifestForm(site, { bytes, query }) {
  const form = new URLSearchParams(bytes.toString());
  const manifest = JSON.parse(form.get('manifest') ?? '{}');
  const { default_events: events = [], default_permissions: permissions = {} } = manifest;
  if (!manifest.url || !manifest.hook_attributes?.url || !manifest.redirect_url)
    throw new Violation(422, 'A manifest needs url, hook_attributes.url and redirect_url');
  const unsupported = events.find((event) => !permissions[NEEDED[event]]);
  if (unsupported)
    throw new Violation(422, `Default events are not supported by permissions: ${unsupported}`);

  const code = randomBytes(20).toString('hex');
  const hookUrl = manifest.hook_attributes.url;
  site.manifest = { code, events, hookUrl, permissions: { metadata: 'read', ...permissions } };
  const back = new URL(manifest.redirect_url);
  back.searchParams.set('code', code);
  const state = query.state ?? form.get('state');
  if (state) back.searchParams.set('state', state);
  return { status: 302, headers: { location: back.href }, body: '' };
}

/** A code serves once. */
export function convertManifest({ site, params }) {
  found(site.manifest?.code === params.code);
  registerApp(site, site.manifest);
  site.manifest = undefined;
  const { privateKey: pem, webhookSecret: webhook_secret } = site.app;
  const client_secret = randomBytes(20).toString('hex');
  return { body: { ...appJson(site), client_secret, webhook_secret, pem } };
}
