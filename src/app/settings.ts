import { availableParallelism, homedir, totalmem } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';
import { MEGABYTE } from '../report/limits.ts';
import { type Credentials, readCredentials } from './credentials.ts';
import {
  badSetting,
  type Environment,
  readHosts,
  readList,
  readText,
  readUrl,
  readWhole,
} from './environment.ts';

export interface SandboxSettings {
  timeoutMs: number;
  memoryBytes: number;
  maxProcesses: number;
  /** Of the report folder, and of the log. */
  outputBytes: number;
  /** Of the checkouts, dependencies and builds. */
  diskBytes: number;
  /** The registry that installs use. */
  registry: string;
  /** Further hosts that an install may reach. */
  installHosts: string[];
  /** Hosts that builds, sites and the browser may reach. */
  allowedHosts: string[];
  /** Further folders of tools that the sandbox may read. */
  toolFolders: string[];
}

export interface BucketSettings {
  name: string;
  region: string;
  endpoint?: string;
  accessKeyId: string;
  secretAccessKey: string;
}

/** What the operator sets, through the environment. */
export interface Settings {
  /** Absent until the App is registered. */
  credentials?: Credentials;
  host: string;
  port: number;
  /** Where GitHub and reviewers reach the server. */
  publicUrl: string;
  apiUrl: string;
  serverUrl: string;
  /** Between two writes to GitHub. */
  pauseMs: number;
  dataDir: string;
  redisUrl?: string;
  /** Heavy jobs that this process runs at once. With 0 it runs only the quick ones. */
  concurrency: number;
  bucket?: BucketSettings;
  retentionDays: number;
  linkDays: number;
  /** For one installation, in a calendar month. */
  modelTokens: number;
  sandbox: SandboxSettings;
}

/** The most of anything that has no limit of its own. */
const MANY = 1_000_000;

function readSandbox(env: Environment): SandboxSettings {
  const bytes = (name: string, megabytes: number): number =>
    (readWhole(env, name, 1, MANY) ?? megabytes) * MEGABYTE;
  const toolFolders = readList(env, 'LOOKGATE_TOOL_FOLDERS');
  if (!toolFolders.every((folder) => isAbsolute(folder))) {
    throw badSetting('LOOKGATE_TOOL_FOLDERS', 'takes absolute paths between commas.');
  }
  return {
    timeoutMs: (readWhole(env, 'LOOKGATE_TIMEOUT_SECONDS', 1, 86_400) ?? 1200) * 1000,
    memoryBytes: bytes('LOOKGATE_MEMORY_MB', 4096),
    maxProcesses: readWhole(env, 'LOOKGATE_MAX_PROCESSES', 1, MANY) ?? 1024,
    outputBytes: bytes('LOOKGATE_OUTPUT_MB', 200),
    diskBytes: bytes('LOOKGATE_DISK_MB', 10_240),
    registry: readUrl(env, 'LOOKGATE_REGISTRY') ?? 'https://registry.npmjs.org',
    installHosts: readHosts(env, 'LOOKGATE_INSTALL_HOSTS'),
    allowedHosts: readHosts(env, 'LOOKGATE_ALLOWED_HOSTS'),
    toolFolders,
  };
}

function readBucket(env: Environment): BucketSettings | undefined {
  const name = readText(env, 'LOOKGATE_S3_BUCKET');
  const endpoint = readUrl(env, 'LOOKGATE_S3_ENDPOINT');
  if (!name && endpoint) throw badSetting('LOOKGATE_S3_BUCKET', 'must be set with an endpoint.');
  if (!name) return undefined;
  const required = (variable: string): string => {
    const value = readText(env, variable);
    if (!value) throw badSetting(variable, 'must be set with LOOKGATE_S3_BUCKET.');
    return value;
  };
  return {
    name,
    endpoint,
    region: readText(env, 'LOOKGATE_S3_REGION') ?? 'us-east-1',
    accessKeyId: required('LOOKGATE_S3_ACCESS_KEY_ID'),
    secretAccessKey: required('LOOKGATE_S3_SECRET_ACCESS_KEY'),
  };
}

/** Either address gives the other, so that an enterprise's tokens never go to github.com. */
function readGitHub(env: Environment): Pick<Settings, 'apiUrl' | 'serverUrl'> {
  const apiUrl = readUrl(env, 'GITHUB_API_URL');
  const apiPart = apiUrl?.endsWith('/api/v3') ? /\/api\/v3$/ : /(?<=:\/\/)api\./;
  const serverUrl =
    readUrl(env, 'GITHUB_SERVER_URL') ?? apiUrl?.replace(apiPart, '') ?? 'https://github.com';
  const isCloud = /^https:\/\/(github\.com|[\w-]+\.ghe\.com)$/.test(serverUrl);
  const derived = isCloud ? serverUrl.replace('://', '://api.') : `${serverUrl}/api/v3`;
  return { serverUrl, apiUrl: apiUrl ?? derived };
}

/** Paths are added to it, and it is shown in every comment. */
function readPublicUrl(env: Environment): string | undefined {
  const url = readUrl(env, 'LOOKGATE_PUBLIC_URL');
  if (!url || !/[@?#]/.test(url)) return url;
  throw badSetting('LOOKGATE_PUBLIC_URL', 'must have no login, query or fragment.');
}

/** A run wants two cores, and may use all the memory that its sandbox allows. */
function runsThatFit({ memoryBytes }: SandboxSettings): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
  return Math.max(1, Math.floor(Math.min(availableParallelism() / 2, memory / memoryBytes)));
}

export function localUrl(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://localhost:${port}`;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}

export function readSettings(env: Environment): Settings {
  const dataHome = readText(env, 'XDG_DATA_HOME') ?? join(homedir(), '.local', 'share');
  const dataDir = resolve(readText(env, 'LOOKGATE_DATA_DIR') ?? join(dataHome, 'lookgate'));
  const host = readText(env, 'HOST') ?? '127.0.0.1';
  const port = readWhole(env, 'PORT', 0, 65_535) ?? 3000;
  const sandbox = readSandbox(env);
  const retentionDays = readWhole(env, 'LOOKGATE_RETENTION_DAYS', 1, 3650) ?? 30;
  return {
    ...readGitHub(env),
    credentials: readCredentials(env, dataDir),
    host,
    port,
    publicUrl: readPublicUrl(env) ?? localUrl(host, port),
    pauseMs: readWhole(env, 'LOOKGATE_PAUSE_MS', 0, 60_000) ?? 1000,
    dataDir,
    redisUrl: readUrl(env, 'REDIS_URL', 'redis'),
    concurrency: readWhole(env, 'LOOKGATE_CONCURRENCY', 0, 1000) ?? runsThatFit(sandbox),
    bucket: readBucket(env),
    retentionDays,
    linkDays: readWhole(env, 'LOOKGATE_LINK_DAYS', 1, 3650) ?? retentionDays,
    modelTokens: readWhole(env, 'LOOKGATE_MODEL_TOKENS', 0, MANY * MANY) ?? 20 * MANY,
    sandbox,
  };
}
