import { execFileSync } from 'node:child_process';

const AUTHOR = { name: 'writer', email: 'writer@example.com' };

/** Neither the developer's git settings nor a proxy may change what the fake does. */
export const gitEnvironment = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_TERMINAL_PROMPT: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_AUTHOR_NAME: AUTHOR.name,
  GIT_AUTHOR_EMAIL: AUTHOR.email,
  GIT_COMMITTER_NAME: AUTHOR.name,
  GIT_COMMITTER_EMAIL: AUTHOR.email,
};

export const lines = (text, separator = '\n') => text.split(separator).filter(Boolean);

export class BareRepository {
  constructor(dir) {
    this.dir = dir;
    execFileSync('git', ['init', '-q', '--bare', '-b', 'main', dir], { env: gitEnvironment });
    this.run(['config', 'uploadpack.allowAnySHA1InWant', 'true']);
    this.run(['config', 'uploadpack.allowFilter', 'true']);
    this.run(['config', 'receive.hideRefs', 'refs/pull']);
    this.run(['config', 'receive.autogc', 'false']);
  }

  bytes(args, { input, env } = {}) {
    return execFileSync('git', ['--git-dir', this.dir, ...args], {
      input,
      env: { ...gitEnvironment, ...env },
      stdio: 'pipe',
      maxBuffer: 2 ** 28,
    });
  }

  run(args, options) {
    return this.bytes(args, options).toString().replace(/\n$/, '');
  }

  /** Like `run`, but undefined where git refuses. */
  attempt(args, options) {
    try {
      return this.run(args, options);
    } catch {
      return undefined;
    }
  }

  resolve(name, type = 'commit') {
    return this.attempt(['rev-parse', '--verify', '--end-of-options', `${name}^{${type}}`]);
  }

  /** Whether `sha` is the full id of an object of this type. */
  has(sha, type) {
    return /^[0-9a-f]{40}$/.test(sha) && this.attempt(['cat-file', '-t', sha]) === type;
  }

  isAncestor(older, newer) {
    return this.attempt(['merge-base', '--is-ancestor', older, newer]) !== undefined;
  }

  refs(prefix = '') {
    return lines(this.run(['for-each-ref', '--format=%(refname) %(objectname) %(objecttype)']))
      .map((line) => line.split(' '))
      .map(([ref, sha, type]) => ({ ref, sha, type }))
      .filter(({ ref }) => ref.startsWith(prefix));
  }

  setRef(ref, sha) {
    this.run(sha ? ['update-ref', ref, sha] : ['update-ref', '-d', ref]);
  }

  commitTree(tree, parents, message, env) {
    const flags = parents.flatMap((parent) => ['-p', parent]);
    return this.run(['commit-tree', tree, ...flags], { input: message, env });
  }

  /** Commits in one process however many files there are. A null content deletes. */
  commitFiles(parent, files, message) {
    const data = (content) => [`data ${Buffer.byteLength(content)}\n`, content, '\n'];
    const changes = Object.entries(files).flatMap(([path, content]) =>
      content === null
        ? [`D ${JSON.stringify(path)}\n`]
        : [`M 100644 inline ${JSON.stringify(path)}\n`, ...data(content)],
    );
    const script = [
      'commit refs/scratch\nmark :1\n',
      `committer ${AUTHOR.name} <${AUTHOR.email}> now\n`,
      ...data(message),
      parent ? `from ${parent}\n` : '',
      ...changes,
      '\nget-mark :1\n',
    ];
    const input = Buffer.concat(script.map((part) => Buffer.from(part)));
    const sha = this.run(['fast-import', '--quiet', '--date-format=now'], { input });
    this.setRef('refs/scratch', null);
    return sha;
  }

  /** The merge commit, or undefined on a conflict. */
  merge(base, head, message, { squash = false } = {}) {
    const tree = this.attempt(['merge-tree', '--write-tree', base, head]);
    return tree && this.commitTree(tree, squash ? [base] : [base, head], message);
  }
}
