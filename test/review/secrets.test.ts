import { createHash } from 'node:crypto';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import { describe, expect, test } from 'vitest';
import { findSecrets, maskSecrets, SCANNERS } from '../../src/review/secrets.ts';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';
const HEX = `${DIGITS}abcdef`;

/** Every secret here is put together at run time, so that none stands in the repository. */
function noise(length: number, alphabet = LETTERS + DIGITS): string {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

function pem(lines: string[]): string {
  const label = 'PRIVATE KEY-----';
  return [`-----BEGIN ${label}`, ...lines, `-----END ${label}`].join('\n');
}

function url(scheme: string, password: string, host: string): string {
  return [scheme, '://shop:', password, '@', host].join('');
}

const KEY = pem([`MI${noise(62)}`, noise(64), noise(60)]);
const TOKEN = `ghp_${noise(36)}`;
const PASSWORD = noise(14);
const ACCOUNT = JSON.stringify({ email: noise(91) });

interface Case {
  scanner: string;
  secret: string;
  text?: string;
  path?: string;
}

function tokens(scanner: string, prefixes: string[], body: string): Case[] {
  return prefixes.map((prefix) => ({ scanner, secret: prefix + body }));
}

const CASES: Case[] = [
  ...tokens('1password', ['ops_'], btoa(ACCOUNT)),
  ...tokens('anthropic', ['sk-ant-api03-'], `${noise(93)}AA`),
  ...tokens('databricks', ['dapi'], noise(32, HEX)),
  ...tokens('docker', ['dckr_pat_'], noise(27)),
  ...tokens('figma', ['figd_'], noise(40)),
  ...tokens('github', ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_'], noise(36)),
  ...tokens('github', ['github_pat_'], noise(82)),
  ...tokens('gitlab', ['glpat-'], noise(20)),
  ...tokens('grafana', ['glc_'], noise(40)),
  ...tokens('grafana', ['glsa_'], `${noise(32)}_${noise(8, HEX)}`),
  ...tokens('groq', ['gsk_'], noise(52)),
  ...tokens('hashicorp-vault', ['hvs.', 'hvr.'], noise(95)),
  ...tokens('hashicorp-vault', ['hvb.'], noise(140)),
  ...tokens('huggingface', ['hf_'], noise(34, LETTERS)),
  ...tokens('linear', ['lin_api_'], noise(40)),
  ...tokens('notion', ['ntn_'], noise(11, DIGITS) + noise(35)),
  ...tokens('npm', ['npm_'], noise(36)),
  ...tokens('openai', ['sk-'], `${noise(20)}T3BlbkFJ${noise(20)}`),
  ...tokens('openai', ['sk-proj-'], `${noise(74)}T3BlbkFJ${noise(74)}`),
  ...tokens('sendgrid', ['SG.'], `${noise(22)}.${noise(43)}`),
  ...tokens('shopify', ['shppa_', 'shpca_', 'shpat_', 'shpss_'], noise(32)),
  ...tokens('slack', ['xoxb-', 'xoxp-', 'xapp-', 'xoxa-'], `${noise(12, DIGITS)}-${noise(24)}`),
  ...tokens(
    'slack',
    ['https://hooks.slack.com/services/'],
    `T${noise(8)}/B${noise(9)}/${noise(24)}`,
  ),
  ...tokens('vercel', ['vcp_', 'vci_', 'vca_', 'vcr_', 'vck_'], noise(24)),
  { scanner: 'aws', secret: noise(40), text: `AWS_SECRET_ACCESS_KEY=${noise(40)}` },
  { scanner: 'aws', secret: noise(40), text: `{ secretAccessKey: '${noise(40)}' }` },
  { scanner: 'basicauth', secret: PASSWORD, text: url('https', PASSWORD, 'api.shop.io') },
  ...['postgres', 'mysql', 'mongodb+srv'].map((scheme) => ({
    scanner: 'database-connection-string',
    secret: PASSWORD,
    text: url(scheme, PASSWORD, 'db.shop.io/orders'),
  })),
  { scanner: 'npm', secret: noise(30), text: `//host/:_authToken=${noise(30)}`, path: '.npmrc' },
  {
    scanner: 'npm',
    secret: noise(40, HEX),
    text: `"https://${noise(40, HEX)}:x-oauth-basic@github.com/shop/cart"`,
    path: 'package.json',
  },
  { scanner: 'privatekey', secret: noise(64), text: KEY },
  {
    scanner: 'gcp',
    secret: noise(200),
    text: JSON.stringify({ private_key_id: '1', private_key: pem([noise(200)]) }),
    path: 'account.json',
  },
];

test('every scanner of the preset has a hint and a case', () => {
  const names = rules
    .map((rule) => rule.meta.id.replace('@secretlint/secretlint-rule-', ''))
    .filter((name) => name !== 'filter-comments')
    .sort();
  expect(Object.keys(SCANNERS).sort()).toEqual(names);
  expect([...new Set(CASES.map(({ scanner }) => scanner))].sort()).toEqual(names);
});

test.each(CASES)('finds and masks $scanner (%#)', async ({ scanner, secret, text, path = 'a' }) => {
  const file = `\n${text ?? `key = "${secret}"`}\n`;
  const found = await findSecrets(path, file);
  expect(found).toMatchObject([{ line: 2, kind: SCANNERS[scanner]?.kind }]);
  const masked = await maskSecrets(path, file);
  for (const part of [secret.slice(0, 10), secret.slice(-6)]) {
    expect(masked + JSON.stringify(found)).not.toContain(part);
  }
  expect(masked.split('\n')).toHaveLength(file.split('\n').length);
});

test('masks the secret alone, with a byte order mark and CRLF', async () => {
  const file = (token: string, password: string): string =>
    `\uFEFFa('${token}');\r\nb('${url('postgres', password, 'db.shop.io')}');\r\n`;
  expect(await maskSecrets('a.js', file(TOKEN, PASSWORD))).toBe(
    file('[masked secret]', '[masked secret]'),
  );
});

test('a key spans its lines, and keeps its fingerprint when it is moved and indented', async () => {
  const [key] = await findSecrets('a.pem', KEY);
  const [moved] = await findSecrets('b.yml', `key: |\n${KEY.replace(/^/gm, '  ')}`);
  const [other] = await findSecrets('a.js', TOKEN);
  expect(key).toMatchObject({ line: 1, endLine: 5 });
  expect(moved).toMatchObject({ line: 2, endLine: 6, fingerprint: key?.fingerprint });
  expect(other?.fingerprint).not.toBe(key?.fingerprint);
});

test('a comment switches nothing off', async () => {
  const file = `// secretlint-disable\n${TOKEN} // secretlint-disable-line\n`;
  expect(await maskSecrets('a.js', file)).not.toContain(TOKEN);
  expect(await findSecrets('a.js', file)).toHaveLength(1);
});

describe('what only looks like a secret', () => {
  test.each([
    ['a.js', url('postgres', 'password', 'localhost')],
    ['a.js', url('postgres', PASSWORD, 'localhost:5432/shop')],
    ['a.js', url('mysql', PASSWORD, '127.0.0.1')],
    ['compose.yml', url('postgres', PASSWORD, 'db:5432/shop')],
    ['README.md', url('mongodb', '<password>', 'cluster.shop.io')],
    ['README.md', url('https', PASSWORD, 'proxy.example.com')],
    ['README.md', url('https', 'pass', 'shop.io')],
    ['README.md', `ghp_${'x'.repeat(36)}`],
    ['README.md', ['xoxb', 'your', 'bot', 'token'].join('-')],
    ['.npmrc', '//host/:_authToken=<token>'],
    ['test/fixtures/server.key', KEY],
    ['certs/localhost.key', KEY],
    ['packages/shop-tests/src/sign.js', KEY],
    ['src/parse.test.ts', url('https', PASSWORD, 'shop.io')],
  ])('is not reported in %s (%#)', async (path, text) => {
    expect(await findSecrets(path, text)).toEqual([]);
  });

  test('is still masked', async () => {
    expect(await maskSecrets('test/server.key', KEY)).not.toContain(noise(64));
  });

  test('does not include an issued token in a test', async () => {
    expect(await findSecrets('test/a.test.ts', TOKEN)).toHaveLength(1);
  });
});

test('ordinary code stops at the hints and comes back as it was', async () => {
  const code = `const token = await fetch('https://shop.io:8080/a', { password, secret });\n`;
  expect(Object.values(SCANNERS).filter(({ hint }) => hint.test(code))).toEqual([]);
  expect(await maskSecrets('a.js', code)).toBe(code);
});
