import picomatch from 'picomatch';
import type { App } from '../app.ts';
import { type Builder, installed } from './framework.ts';
import type { Project } from './project.ts';

const SHIPS =
  /(^|[\s;&|])(deploy|publish|gh-pages|surge|rsync|scp|semantic-release|release-it|git push|s3 (sync|cp)|docker push|vercel(?! build))(?=$|[\s;&|])|\b(deploy|publish)\.\w+\b/;
const NEVER_ENDS = /\s--(watch|serve)(\s|$)/;
const RUNNER = /\b(npm|pnpm|yarn|bun|run-s|run-p|npm-run-all|concurrently)\b([^&|;]*)/g;

/** The text of a script, with its hooks and every script that it calls. */
function expand(scripts: Record<string, string>, name: string): string {
  const names = new Set([name]);
  // The set grows while it is read.
  for (const current of names) {
    const calls = [...(scripts[current] ?? '').matchAll(RUNNER)];
    const words = calls.flatMap((call) => call[2]?.match(/[\w*][\w:*.-]*/g) ?? []);
    const isCalled = picomatch([...words, `pre${current}`, `post${current}`]);
    for (const other of Object.keys(scripts)) {
      if (isCalled(other)) names.add(other);
    }
  }
  return [...names].map((each) => scripts[each]).join('\n');
}

/** The package script that builds the app and does nothing worse. */
export function findBuildScript({ manifest }: Project, builder: Builder): string | undefined {
  const { pattern, isSideline } = builder;
  const { scripts } = manifest;
  const names = Object.keys(scripts)
    .filter((name) => /build|generate/.test(name) && !/^(pre|post)|analy[sz]e/.test(name))
    .sort((a, b) => a.length - b.length);
  const matching = names.filter((name) => pattern?.test(expand(scripts, name)));
  // A `build` script that names no tool may well call it from a file.
  const choices =
    matching.length > 0 || isSideline ? matching : names.filter((name) => name === 'build');
  return choices.find((name) => {
    const text = expand(scripts, name);
    return !SHIPS.test(text) && !NEVER_ENDS.test(text);
  });
}

export function hasScriptFor({ manifest }: Project, pattern: RegExp): boolean {
  return Object.values(manifest.scripts).some((script) => pattern.test(script));
}

/** Arguments reach only a script's last command. A flag given twice may mean something else. */
function takesFlags(script: string, { pattern }: Builder, flags: string): boolean {
  const last = script.split(/&&|[;|&]/).at(-1) ?? '';
  const [flag = ''] = flags.split(' ');
  return Boolean(pattern?.test(last)) && !/["')]\s*$/.test(last) && !last.includes(flag);
}

export function planBuild(project: Project, builder: Builder): App['build'] {
  const name = findBuildScript(project, builder);
  const flags = builder.flags?.(project);
  const script = project.manifest.scripts[name ?? ''] ?? '';
  if (name) {
    const args = flags && takesFlags(script, builder, flags) ? flags : undefined;
    return (runScript) => [runScript(name, args)];
  }
  const { command } = builder;
  return () => (command ? [installed(flags ? `${command} ${flags}` : command)] : []);
}
