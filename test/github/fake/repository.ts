import { found } from './errors.ts';
import { ROLES, repositoryJson, userJson } from './state.ts';

const PERMISSIONS = { maintain: 'write', triage: 'read' };

export const repositoryRoutes = {
  'repos/get': ({ state }) => repositoryJson(state),
  'repos/get-collaborator-permission-level': ({ params: { username } }) => {
    const role = found(Object.hasOwn(ROLES, username) && ROLES[username]);
    return {
      permission: PERMISSIONS[role] ?? role,
      role_name: role === 'none' ? '' : role,
      user: userJson(username),
    };
  },
};
