import type { GitHub } from '../client.ts';
import { statusOf } from '../patience.ts';

export type Role = 'maintainer' | 'writer' | 'reader';

/** Asked of the API each time. A comment's `author_association` is no permission. */
export async function roleOf({ octokit, repo }: GitHub, username: string): Promise<Role> {
  try {
    const { data } = await octokit.rest.repos.getCollaboratorPermissionLevel({ ...repo, username });
    if (data.permission === 'admin') return 'maintainer';
    if (data.permission !== 'write') return 'reader';
    // A custom role has a name of its own, and shows what it inherits only in `permissions`.
    const maintains = data.role_name === 'maintain' || data.user?.permissions?.maintain;
    return maintains ? 'maintainer' : 'writer';
  } catch (error) {
    if (statusOf(error) === 404) return 'reader';
    throw error;
  }
}
