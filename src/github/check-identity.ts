// A check's `external_id`. A check on a fork's commit names no pull request in any other way.

const EXTERNAL_ID = /^lookgate:(\d+)(?::(\w+):(\w+))?$/;

/** Digests that tell one run of the App from another on the same commit. */
export interface RunTag {
  branch: string;
  cause: string;
}

export function externalIdOf(pull: number, tag?: RunTag): string {
  return tag ? `lookgate:${pull}:${tag.branch}:${tag.cause}` : `lookgate:${pull}`;
}

export function pullOfCheck(externalId: string): number | undefined {
  return Number(EXTERNAL_ID.exec(externalId)?.[1]) || undefined;
}

export function tagOfCheck(externalId: string): RunTag | undefined {
  const [, , branch, cause] = EXTERNAL_ID.exec(externalId) ?? [];
  return branch && cause ? { branch, cause } : undefined;
}
