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
  credentials?: { appId: number; privateKey: string; webhookSecret: string };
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
