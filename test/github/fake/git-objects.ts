import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { changedFiles } from './diff.ts';
import { found, Refusal } from './errors.ts';
import { lines } from './git.ts';
import { timestamp, webUrl } from './state.ts';

const EMPTY_TREE = '4b825dc642cb6eb9a060e54bf8d69288fbee4904';
const TYPES = { '040000': 'tree', 160000: 'commit' };

const writeBlob = (git, input) => git.run(['hash-object', '-w', '--stdin'], { input });

function requireObject(git, sha, type) {
  if (!git.has(sha, type)) throw new Refusal(422, `${sha} is not a valid ${type}`);
}

function treeJson(git, sha, recursive) {
  const listing = git.run(['ls-tree', '-z', '-l', ...(recursive ? ['-r', '-t'] : []), sha]);
  const tree = lines(listing, '\0').map((row) => {
    const [, mode, type, id, size, path] = row.match(/^(\d+) (\w+) (\w+) +(\S+)\t(.*)$/s);
    return { path, mode, type, sha: id, size: type === 'blob' ? Number(size) : undefined };
  });
  return { sha, tree, truncated: false };
}

/** The lines for `git update-index --index-info` that one entry of a new tree stands for. */
function indexLines(git, { path, mode, sha, content }, existing) {
  if (!path || !mode || (sha === undefined) === (content === undefined))
    throw new Refusal(422, 'Must supply a path, a mode and either tree.sha or tree.content');
  if (path.split('/').some((part) => ['', '.', '..', '.git'].includes(part)))
    throw new Refusal(422, 'tree.path contains a malformed path component');
  const removals = existing
    .filter((name) => name === path || name.startsWith(`${path}/`))
    .map((name) => `0 ${'0'.repeat(40)}\t${name}`);
  if (sha === null) {
    if (removals.length === 0) throw new Refusal(422, 'GitRPC::BadObjectState');
    return removals;
  }
  const type = TYPES[mode] ?? 'blob';
  if (sha && type !== 'commit') requireObject(git, sha, type);
  if (type !== 'tree') return [...removals, `${mode} ${sha ?? writeBlob(git, content)}\t${path}`];
  const inside = lines(git.run(['ls-tree', '-r', '-z', sha]), '\0');
  return [...removals, ...inside.map((row) => row.replace('\t', () => `\t${path}/`))];
}

function createTree({ state: { git }, body }) {
  if (body.tree.length === 0) throw new Refusal(422, 'Invalid tree info');
  const base = body.base_tree ? git.resolve(body.base_tree, 'tree') : EMPTY_TREE;
  if (!base) throw new Refusal(422, 'base_tree is not a valid tree oid');
  const existing = lines(git.run(['ls-tree', '-r', '-z', '--name-only', base]), '\0');
  const rows = body.tree.flatMap((entry) => indexLines(git, entry, existing));
  const env = { GIT_INDEX_FILE: join(git.dir, 'scratch-index') };
  git.run(['read-tree', base], { env });
  git.run(['update-index', '-z', '--index-info'], { env, input: `${rows.join('\0')}\0` });
  const sha = git.run(['write-tree'], { env });
  rmSync(env.GIT_INDEX_FILE);
  return treeJson(git, sha);
}

function commitJson(state, sha) {
  const format = '--format=%T%x00%P%x00%B%x00%an%x00%ae%x00%aI%x00%cn%x00%ce%x00%cI';
  const [tree, parents, message, ...people] = state.git.run(['log', '-1', format, sha]).split('\0');
  const person = ([name, email, date]) => ({ name, email, date: timestamp(date) });
  return {
    sha,
    html_url: webUrl(state, `commit/${sha}`),
    message: message.trimEnd(),
    tree: { sha: tree },
    parents: lines(parents, ' ').map((parent) => ({ sha: parent })),
    author: person(people),
    committer: person(people.slice(3)),
  };
}

function identity(state, role, { name = state.bot, email = 'bot@example.com', date } = {}) {
  return {
    [`GIT_${role}_NAME`]: name,
    [`GIT_${role}_EMAIL`]: email,
    [`GIT_${role}_DATE`]: timestamp(date),
  };
}

function createCommit({ state, body }) {
  const { tree, parents = [], message, author, committer = author } = body;
  requireObject(state.git, tree, 'tree');
  for (const parent of parents) requireObject(state.git, parent, 'commit');
  const env = { ...identity(state, 'AUTHOR', author), ...identity(state, 'COMMITTER', committer) };
  return commitJson(state, state.git.commitTree(tree, parents, message, env));
}

export const gitObjectRoutes = {
  'git/create-blob': ({ state, body: { content, encoding = 'utf-8' } }) => {
    if (!['utf-8', 'base64'].includes(encoding)) throw new Refusal(422, 'Invalid encoding');
    return { sha: writeBlob(state.git, Buffer.from(content, encoding)) };
  },
  'git/get-blob': ({ state: { git }, params: { file_sha: sha } }) => {
    found(git.has(sha, 'blob'));
    const bytes = git.bytes(['cat-file', 'blob', sha]);
    return { sha, size: bytes.length, encoding: 'base64', content: bytes.toString('base64') };
  },
  'git/create-tree': createTree,
  'git/get-tree': ({ state: { git }, params, query }) =>
    treeJson(git, found(git.resolve(params.tree_sha, 'tree')), 'recursive' in query),
  'git/create-commit': createCommit,
  'repos/get-commit': ({ state, params }) => {
    const { sha, html_url, parents, ...commit } = commitJson(
      state,
      found(state.git.resolve(params.ref)),
    );
    const files = changedFiles(state.git, `${parents[0]?.sha ?? EMPTY_TREE}..${sha}`);
    // The first list is the one that is paged.
    return { sha, html_url, commit, files, parents };
  },
  'git/get-commit': ({ state, params: { commit_sha: sha } }) => {
    found(state.git.has(sha, 'commit'));
    return commitJson(state, sha);
  },
};
