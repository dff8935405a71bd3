import { join } from 'node:path';
import { check, type Report, scan } from '../../src/index.ts';
import { createFolder, createRepo, type Files } from './repo.ts';

export function page(body: string, css = ''): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Test</title>
<style>body { margin: 16px; font: 16px/1.4 Arial, sans-serif } ${css}</style></head>
<body>${body}</body></html>`;
}

/** Commits `base`, writes `change` over it and runs the gate, by default on every page. */
export async function checkChange(
  base: Record<string, string | Buffer>,
  change: Files,
  allPages = true,
) {
  const repo = createRepo(base);
  repo.write(change);
  const report = await check({ cwd: repo.dir, only: ['pages'], allPages });
  return { ...report, out: join(repo.dir, '.lookgate/out') };
}

export async function scanFiles(files: Files, widths?: [number, number]) {
  const cwd = createFolder(files);
  const report = await scan({ cwd, targets: ['.'], widths });
  return { ...report, out: join(cwd, '.lookgate/out') };
}

/** Each finding as `status severity rule`, for asserting the whole list at once. */
export const summary = (report: Report): string[] =>
  report.findings.map(({ status, severity, rule }) => `${status} ${severity} ${rule}`);
