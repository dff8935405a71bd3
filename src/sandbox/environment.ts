/** What a program needs to run at all. None of it grants access to anything. */
const HARMLESS =
  /^(PATH|PATHEXT|HOME|USER|LOGNAME|SHELL|TERM|TZ|CI|LANG|LC_\w+|TMPDIR|TEMP|TMP|XDG_\w+_HOME|USERPROFILE|(LOCAL)?APPDATA|SYSTEMROOT|COMSPEC|NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR))$/i;

/** The environment for a project's command: harmless variables, and those that the config names. */
export function harmlessEnvironment(extraNames: string[]): Record<string, string> {
  const kept = Object.entries(process.env).flatMap(([name, value]) =>
    value !== undefined && (HARMLESS.test(name) || extraNames.includes(name))
      ? [[name, value]]
      : [],
  );
  return Object.fromEntries(kept);
}

/** For our own tools, such as git and the browser, which inherit all the rest. */
export const NO_FIGMA_TOKEN = { FIGMA_TOKEN: undefined };

const REGISTRY_ACCESS =
  /^((HTTPS?|ALL|NO)_PROXY|npm_config_(registry|replace_registry_host|userconfig|cache|cafile|(https_|no)?proxy|@.+:registry|\/\/.+)|YARN_(REGISTRY|NPM_REGISTRY_SERVER|NPM_AUTH_TOKEN|HTTPS?_PROXY)|PIP_(INDEX_URL|CERT)|(REQUESTS|CURL)_CA_BUNDLE|GIT_SSL_CAINFO|GOPROXY)$/i;

/** What an install needs to reach the user's registry. */
export function registryEnvironment(): Record<string, string> {
  const names = Object.keys(process.env).filter((name) => REGISTRY_ACCESS.test(name));
  return Object.fromEntries(names.map((name) => [name, process.env[name] ?? '']));
}
