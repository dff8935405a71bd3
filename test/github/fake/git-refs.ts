import { found, Refusal } from './errors.ts';
import { syncPulls } from './pulls.ts';

const NO_COMMIT = '0'.repeat(40);

const refJson = ({ ref, sha, type }) => ({ ref, object: { sha, type } });
const lookUp = (git, name) => git.refs(name).find(({ ref }) => ref === name);

function existing({ state, params }) {
  const ref = lookUp(state.git, `refs/${params.ref}`);
  if (!ref) throw new Refusal(422, 'Reference does not exist');
  return ref;
}

function write(state, ref, sha) {
  if (ref.startsWith('refs/pull/')) throw new Refusal(422, 'refs/pull/* is read-only.');
  if (sha !== null && !state.git.has(sha, 'commit'))
    throw new Refusal(422, 'Object does not exist');
  try {
    state.git.setRef(ref, sha);
  } catch {
    throw new Refusal(422, 'Reference update failed');
  }
  syncPulls(state);
  return refJson({ ref, sha, type: 'commit' });
}

/** GraphQL's `updateRefs`: all of them or none. */
export function updateRefs(state, updates) {
  for (const { name, beforeOid, afterOid, force } of updates) {
    const present = lookUp(state.git, name)?.sha ?? NO_COMMIT;
    if (beforeOid && beforeOid !== present)
      throw new Refusal(422, `${name} is at ${present} but expected ${beforeOid}`);
    const isMove = present !== NO_COMMIT && afterOid !== NO_COMMIT;
    if (isMove && !force && !state.git.isAncestor(present, afterOid))
      throw new Refusal(422, 'Update is not a fast forward');
  }
  for (const { name, afterOid } of updates)
    write(state, name, afterOid === NO_COMMIT ? null : afterOid);
}

export const gitRefRoutes = {
  'git/get-ref': ({ state, params }) => refJson(found(lookUp(state.git, `refs/${params.ref}`))),
  'git/list-matching-refs': ({ state, params }) =>
    state.git.refs(`refs/${params.ref}`).map(refJson),
  'git/create-ref': ({ state, body: { ref, sha } }) => {
    if (!/^refs\/.+\/./.test(ref))
      throw new Refusal(422, "Reference name must start with 'refs/' and have two slashes");
    if (lookUp(state.git, ref)) throw new Refusal(422, 'Reference already exists');
    return write(state, ref, sha);
  },
  'git/update-ref': (call) => {
    const { state, body } = call;
    const { ref, sha } = existing(call);
    if (!body.force && !state.git.isAncestor(sha, body.sha))
      throw new Refusal(422, 'Update is not a fast forward');
    return write(state, ref, body.sha);
  },
  'git/delete-ref': (call) => {
    write(call.state, existing(call).ref, null);
  },
};
