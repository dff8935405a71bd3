import type { Login } from '../access/login.ts';
import type { PageLog } from '../log.ts';

/** A shorter value is a setting, such as `dark`, and may well be a word of a message. */
const MIN_SECRET_LENGTH = 12;

export function maskLogin(text: string, { state, session }: Login): string {
  const stored = [...state.cookies, ...state.origins.flatMap(({ localStorage }) => localStorage)];
  const secrets = [...stored.map(({ value }) => value), ...Object.values(session)]
    .filter((value) => value.length >= MIN_SECRET_LENGTH)
    .flatMap((value) => [value, new URLSearchParams({ v: value }).toString().slice(2)]);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '***'), text);
}

/** A page may repeat its login in an error, or in the address of a request that failed. */
export function withoutSecrets(log: PageLog, login: Login): PageLog {
  const mask = (text: string): string => maskLogin(text, login);
  // In place, since their statements are filled in later.
  for (const problem of log.problems) problem.message = mask(problem.message);
  const requests = log.requests.map((request) => {
    const hasFailed = request.failure !== undefined || (request.status ?? 0) >= 400;
    return hasFailed ? { ...request, url: mask(request.url) } : request;
  });
  return { ...log, requests };
}
