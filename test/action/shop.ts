import { expect, onTestFinished } from 'vitest';
import { startGitHub } from '../github/fake/index.ts';
import type { Files } from '../support/repo.ts';

export type FakeGitHub = Awaited<ReturnType<typeof startGitHub>>;

export const stylesheet = (width: string): string =>
  `body { margin: 0; font-family: sans-serif; }\n.plans {\n  width: ${width};\n  background: #eee;\n}\n`;

export const SITE = {
  'index.html':
    '<!doctype html><meta name="viewport" content="width=device-width"><title>Shop</title><link rel="stylesheet" href="site.css"><h1>Shop</h1><p class="plans">Three plans, for every size of kitchen.</p>\n',
  'site.css': stylesheet('auto'),
};

/** A private repository. The test fails if it sends a request that GitHub would refuse. */
export async function startShop(files: Files): Promise<FakeGitHub> {
  const github = await startGitHub({ files, private: true });
  onTestFinished(async () => {
    await github.close();
    expect(github.violations).toEqual([]);
  });
  return github;
}

export function addressesOf({ url }: FakeGitHub): Record<string, string> {
  return {
    GITHUB_REPOSITORY: 'acme/shop',
    GITHUB_SERVER_URL: url,
    GITHUB_API_URL: url,
    GITHUB_GRAPHQL_URL: `${url}/graphql`,
  };
}

export const conclusionsOf = (github: FakeGitHub, commit: string): string[] =>
  github.checks(commit).map(({ conclusion }) => conclusion);
