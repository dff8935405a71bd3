import { digest } from '../report/id.ts';

export const SECRET_RULE = 'no-secret';

export interface Secret {
  line: number;
  endLine: number;
  /** What it is, such as "GitHub token". */
  kind: string;
  /** A hash that tells one secret from another, never the text. */
  fingerprint: string;
}

interface Scanner {
  kind: string;
  /** Matches whatever the scanner can find, and little else. */
  hint: RegExp;
}

/** The preset's scanners by name. Secretlint is loaded only for a file that one of them may want. */
export const SCANNERS: Record<string, Scanner> = {
  '1password': { kind: '1Password token', hint: /ops_ey/ },
  anthropic: { kind: 'Anthropic API key', hint: /sk-ant-api/ },
  aws: { kind: 'AWS secret access key', hint: /secret_?access_?key/i },
  basicauth: { kind: 'password in a URL', hint: /:\/\/[\w-]{1,256}:[\w-]{1,256}@/ },
  'database-connection-string': {
    kind: 'database password',
    hint: /:\/\/[^:/\s]{1,100}:[^@/\s]{1,200}@/,
  },
  databricks: { kind: 'Databricks token', hint: /dapi[A-Fa-f\d]{32}/ },
  docker: { kind: 'Docker token', hint: /dckr_pat_/ },
  figma: { kind: 'Figma token', hint: /figd_/ },
  gcp: { kind: 'private key', hint: /private_key_id/ },
  github: { kind: 'GitHub token', hint: /gh[pousr]_\w{36}|github_pat_/ },
  gitlab: { kind: 'GitLab token', hint: /glpat-/ },
  grafana: { kind: 'Grafana token', hint: /gl(?:c|sa)_/ },
  groq: { kind: 'Groq API key', hint: /gsk_/ },
  'hashicorp-vault': { kind: 'Vault token', hint: /hv[sbr]\./ },
  huggingface: { kind: 'Hugging Face token', hint: /hf_[A-Za-z]{34}/ },
  linear: { kind: 'Linear API key', hint: /lin_api_/ },
  notion: { kind: 'Notion token', hint: /ntn_\d/ },
  npm: { kind: 'package registry token', hint: /npm_\w{36}|_authToken=|:x-oauth-basic@/ },
  openai: { kind: 'OpenAI API key', hint: /T3BlbkFJ/ },
  privatekey: { kind: 'private key', hint: /PRIVATE KEY/ },
  sendgrid: { kind: 'SendGrid API key', hint: /SG\.\w{1,128}\./ },
  shopify: { kind: 'Shopify token', hint: /shp(?:pa|ca|at|ss)_/ },
  slack: { kind: 'Slack token', hint: /xox[bpaor]-|xapp-|hooks\.slack\.com/i },
  vercel: { kind: 'Vercel token', hint: /vc[piark]_[A-Za-z\d]{20}/ },
};

export const MASK = '[masked secret]';
/** Masked, though no scanner of the preset reports them. */
const ANY_URL_PASSWORD = /:\/\/[^:/\s@]{0,100}:([^@/\s'"`]{1,200})@/g;
const UNSCANNED_KEY = /\b[rs]k_live_\w{16,}|\bwhsec_\w{24,}|\bAIza[\w-]{35}/g;
const MIN_REPEATED_LENGTH = 6;
const URL_PASSWORD = /^(?<start>[a-z+:]+:\/\/[^:/\s]+:)(?<password>[^@/\s]+)@(?<host>[\w.-]*)/i;
/** Loopback, a container's name, a name that is reserved for examples, or none that can be read. */
const UNREAL_HOST =
  /^[\w-]*$|^(127|0)\.|(^|\.)(localhost|local|test|invalid|example(\.\w+)?|docker\.internal)$/i;
const STAND_IN_WORD =
  /example|sample|dummy|placeholder|change[-_]?me|redacted|(?<![a-z])(your|fake)[-_]|x{6}|0{8}|1234567|abcdefg/i;
const STAND_IN_PASSWORD = /^[<[*$%#]|pass|pwd|secret|token|^[a-z_-]+$|^[A-Z_]+$|^\d{1,6}$/;
const TEST_PATH =
  /(^|[/-])(_*(tests?|specs?|e2e|fixtures?|mocks?)_*|testdata|examples?)\/|[._-](test|spec)\.\w+$/i;
const LOCAL_KEY_PATH = /(^|[/._-])(localhost|dev|self-?signed|snakeoil)[/._-].*(key|pem)$/i;

interface Span {
  start: number;
  end: number;
  kind: string;
  /** Shaped like a secret, and plainly none. It is masked all the same, and never reported. */
  harmless: boolean;
}

interface Message {
  messageId: string;
  range: readonly [number, number];
  data?: object | undefined;
}

/** Secretlint starts some ranges at the secret's name, and gives a service account the whole file. */
function locate(text: string, { messageId, range, data }: Message): [number, number] {
  if (messageId === 'PrivateKeyJSON') {
    const key = /-----BEGIN[^"]*?(-----END[^"\\]*|(?="))/.exec(text);
    if (key) return [key.index, key.index + key[0].length];
  }
  const [start, end] = range;
  const value = Object.values(data ?? {}).find(
    (entry): entry is string => typeof entry === 'string' && entry.length === end - start,
  );
  const found = value ? text.indexOf(value, start) : -1;
  return found < 0 ? [start, end] : [found, found + end - start];
}

function isStandIn(value: string, kind: string, path: string): boolean {
  // Tests and local HTTPS need a real key, which guards nothing.
  if (kind === 'private key') {
    return TEST_PATH.test(path) || LOCAL_KEY_PATH.test(path) || value.length < 150;
  }
  // Issued tokens are long and random. Words joined by dashes, or a variable's name, are neither.
  const looksIssued = value.length >= 20 && !/^[a-z_-]+$|^[A-Z_-]+$|[\s<{$]/.test(value);
  return !looksIssued || STAND_IN_WORD.test(value);
}

function toSpan(path: string, text: string, message: Message, kind: string): Span {
  const [start, end] = locate(text, message);
  const value = text.slice(start, end);
  const url = URL_PASSWORD.exec(value)?.groups;
  if (!url) return { start, end, kind, harmless: isStandIn(value.trim(), kind, path) };

  const { start: prefix = '', password = '', host = '' } = url;
  // In this form of URL the token stands where the user's name would.
  if (password === 'x-oauth-basic') return { start, end, kind, harmless: true };
  const isStandInPassword = STAND_IN_PASSWORD.test(password) || STAND_IN_WORD.test(password);
  return {
    start: start + prefix.length,
    end: start + prefix.length + password.length,
    kind,
    harmless: isStandInPassword || UNREAL_HOST.test(host) || TEST_PATH.test(path),
  };
}

function scannerOf(ruleId: string): Scanner | undefined {
  return SCANNERS[ruleId.replace('@secretlint/secretlint-rule-', '')];
}

async function findSpans(path: string, text: string): Promise<Span[]> {
  const wanted = Object.values(SCANNERS).filter(({ hint }) => hint.test(text));
  if (wanted.length === 0) return [];

  const [{ lintSource }, preset] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
  ]);
  // This leaves out the preset's filter, so no comment in the text can switch the scan off.
  const rules = preset.rules
    .filter((rule) => wanted.some((scanner) => scanner === scannerOf(rule.meta.id)))
    .map((rule) => ({ id: rule.meta.id, rule }));
  // Told of any other extension, a scanner may read the path from the disk.
  const ext = path.endsWith('.json') ? '.json' : '';
  const { messages } = await lintSource({
    source: { filePath: path, content: text, ext, contentType: 'text' },
    options: { config: { rules }, noPhysicFilePath: true },
  });
  return messages
    .map((message) => toSpan(path, text, message, scannerOf(message.ruleId)?.kind ?? 'secret'))
    .sort((a, b) => a.start - b.start || b.end - a.end);
}

/** Secretlint drops a byte order mark, which would shift its offsets from ours. */
function withoutMark(text: string): string {
  return text.replace(/^\uFEFF/, ' ');
}

function countBreaks(text: string): number {
  return text.split('\n').length - 1;
}

/** The secrets in one version of a file, from the top down, without placeholders. */
export async function findSecrets(path: string, text: string): Promise<Secret[]> {
  const secrets: Secret[] = [];
  let reportedTo = 0;
  for (const { start, end, kind, harmless } of await findSpans(path, withoutMark(text))) {
    if (harmless || start < reportedTo) continue;
    reportedTo = end;
    const value = text.slice(start, end);
    const line = countBreaks(text.slice(0, start)) + 1;
    // A key that is indented anew is the same key.
    const fingerprint = digest(value.replace(/\s/g, ''));
    secrets.push({ line, endLine: line + countBreaks(value), kind, fingerprint });
  }
  return secrets;
}

/** The text with whatever may be a secret replaced. Every line keeps its number. */
export async function maskSecrets(path: string, text: string): Promise<string> {
  let masked = '';
  let copiedTo = 0;
  const spans = await findSpans(path, withoutMark(text));
  for (const { start, end } of spans) {
    if (end <= copiedTo) continue;
    const from = Math.max(start, copiedTo);
    masked += text.slice(copiedTo, from) + text.slice(from, end).replace(/[^\r\n]+/g, MASK);
    copiedTo = end;
  }

  // A password that was found in an address may stand again by itself.
  const passwords = [...text.matchAll(ANY_URL_PASSWORD)].map(([, password = '']) => password);
  const found = spans.map(({ start, end }) => text.slice(start, end));
  const values = [...found, ...passwords].filter(
    (value) =>
      value.length >= MIN_REPEATED_LENGTH &&
      !value.includes('\n') &&
      !STAND_IN_PASSWORD.test(value),
  );
  const rest = (masked + text.slice(copiedTo)).replace(UNSCANNED_KEY, MASK);
  return values.reduce((hidden, value) => hidden.replaceAll(value, MASK), rest);
}
