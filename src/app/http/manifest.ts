import { WEBHOOK_PATH } from './webhook.ts';

export const PERMISSIONS = {
  checks: 'write',
  // To fetch the code, push a fix and resolve a thread.
  contents: 'write',
  // GitHub sends the comments on a pull request only to those who may read issues.
  issues: 'read',
  merge_queues: 'read',
  metadata: 'read',
  pull_requests: 'write',
} as const;

const EVENTS = [
  'check_run',
  'check_suite',
  'issue_comment',
  'merge_group',
  'pull_request',
  'pull_request_review_comment',
] as const;

export const SETUP_PATH = '/setup';
export const RETURN_PATH = '/setup/done';

export function manifestOf(publicUrl: string, organization: string): object {
  return {
    // A name is unique on all of GitHub, has at most 34 characters, and can be changed in its form.
    name: `Lookgate ${organization || new URL(publicUrl).hostname}`.slice(0, 34),
    description: 'A merge gate that reads a pull request and looks at it.',
    url: publicUrl,
    hook_attributes: { url: `${publicUrl}${WEBHOOK_PATH}` },
    redirect_url: `${publicUrl}${RETURN_PATH}`,
    // Whoever can install the App can run code in its sandbox and spend its model's tokens.
    public: false,
    default_permissions: PERMISSIONS,
    default_events: EVENTS,
  };
}
