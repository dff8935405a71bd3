// Joins the routes that a single-page app's files declare.

import { posix } from 'node:path';
import type { RoutePattern } from '../app.ts';
import type { Project } from '../frameworks/project.ts';
import type { Declaration } from './declarations.ts';

interface Placed {
  file: string;
  declaration: Declaration;
}

const ROUTERS = [
  'react-router',
  'react-router-dom',
  'wouter',
  '@tanstack/react-router',
  '@solidjs/router',
  '@remix-run/react',
  'vue-router',
  'svelte-routing',
  'svelte-navigator',
  'svelte-spa-router',
  '@angular/router',
];
const SOURCES = '{src,app,client}/**/*.{js,jsx,mjs,ts,tsx,svelte}';
const NOT_SHIPPED = /\.(test|spec|stories|d|gen)\.\w+$/;
const MAY_DECLARE = /\bpath['"]?\s*[:=]|['"]\/[^'"]*['"]\s*:/;
const USES_HASH =
  /\b(createWebHashHistory|createHashRouter|createHashHistory|withHashLocation)\(|<HashRouter\b|\bHashRouter as\b|\{useHashLocation\}|\buseHash:\s*true|\bmode:\s*['"]hash/;
const EXTENSION = /(\/index)?(\.(jsx?|mjs|tsx?|svelte))?$/;

export function usesRouter(project: Project): boolean {
  return project.uses(...ROUTERS);
}

function isHashRouted(project: Project, texts: string[]): boolean {
  const code = texts.join('\n').replace(/^\s*\/\/.*/gm, '');
  if (project.uses('svelte-spa-router') || USES_HASH.test(code)) return true;
  return project.majorOf('vue-router') < 4 && !/\bmode:\s*['"]history/.test(code);
}

function moduleOf(from: string, specifier: string): string {
  const path = specifier.startsWith('.')
    ? posix.join(posix.dirname(from), specifier)
    : specifier.replace(/^([@~]\/|src\/)?/, 'src/');
  return path.replace(EXTENSION, '');
}

/** The modules that a route's children come from, by static or lazy imports. */
function childModulesOf({ file, declaration }: Placed, text: string): string[] {
  const imports = text.matchAll(
    /import\s+([^'";]+?)\s+from\s*['"]([^'"]+)|const\s+(\w+)\s*=[^;\n]*import\(\s*['"]([^'"]+)/g,
  );
  const named = [...imports].flatMap(([, names, specifier, lazyName, lazySpecifier]) => {
    const bound = (names ?? lazyName ?? '').split(/[^\w$]+/);
    const isChild = bound.some((name) => declaration.childNames.includes(name));
    return isChild ? (specifier ?? lazySpecifier ?? []) : [];
  });
  return [...named, ...declaration.childModules].map((specifier) => moduleOf(file, specifier));
}

/** Undefined for a catch-all, which as a rule is the page for "not found". */
function patternOf(path: string): string | undefined {
  if (/\*|\(\.\*\)/.test(path.split('/').find(Boolean) ?? '')) return undefined;
  if (/\/(\*+|:\w+\(\.\*\)\*?)$/.test(path)) return undefined;
  return path
    .replace(/:(\w+)(\([^/]*\))?[*+]/g, '*$1')
    .replace(/(:\w+)\([^/]*\)/g, '$1')
    .replace(/(.)\/$/, '$1');
}

function joinRoutes(all: Placed[], texts: Map<string, string>): RoutePattern[] {
  const mounts = all
    .filter(({ declaration }) => declaration.childNames.length > 0)
    .map((placed) => ({ placed, modules: childModulesOf(placed, texts.get(placed.file) ?? '') }));

  function parentOf({ file, declaration }: Placed): Placed | undefined {
    if (declaration.parent) return { file, declaration: declaration.parent };
    return mounts.find(({ placed, modules }) => {
      if (placed.file === file) {
        const { childNames, variable } = placed.declaration;
        return variable !== declaration.variable && childNames.includes(declaration.variable ?? '');
      }
      // Angular keeps the routes of `shop.module` in `shop-routing.module`.
      return modules.includes(file.replace(EXTENSION, '').replace('-routing.module', '.module'));
    })?.placed;
  }

  function pathOf(placed: Placed, seen: Declaration[] = []): string | undefined {
    const { declaration } = placed;
    if (declaration.path === undefined || seen.includes(declaration)) return undefined;
    const parent = parentOf(placed);
    const isInnerRouter = !declaration.parent && parent?.declaration.path?.includes('*');
    if (!parent || (declaration.path.startsWith('/') && !isInnerRouter))
      return posix.join('/', declaration.path);
    const start = pathOf(parent, [...seen, declaration]);
    return start && posix.join(start.replace(/\*\w*$/, ''), declaration.path);
  }

  const parents = new Set(all.map((placed) => parentOf(placed)?.declaration));
  return all.flatMap((placed) => {
    if (!placed.declaration.isPage || parents.has(placed.declaration)) return [];
    const path = pathOf(placed);
    const pattern = path && patternOf(path);
    return pattern ? { pattern, file: placed.file } : [];
  });
}

/** TanStack Router writes each file's whole route into the file. */
function fileRoutesOf(file: string, text: string): RoutePattern[] {
  const id = /\bcreate(?:Lazy)?FileRoute\(\s*['"]([^'"]+)/.exec(text)?.[1];
  if (id === undefined || /\/(_[^/]*|\$)$/.test(id)) return [];
  const segments = id
    .split('/')
    .filter((name) => !/^(_|\(|$)/.test(name))
    .map((name) =>
      name
        .replace(/_$/, '')
        .replace(/^\{-\$(\w+)\}$/, ':$1?')
        .replace(/^\$/, ':'),
    );
  return [{ pattern: `/${segments.join('/')}`, file }];
}

/** Without the base path. */
export async function routerRoutes(project: Project): Promise<RoutePattern[]> {
  if (!usesRouter(project)) return [];
  const files = project
    .list(SOURCES)
    .filter((file) => !NOT_SHIPPED.test(file) && !/__\w+__\//.test(file));
  const texts = new Map(files.map((file) => [file, project.read(file)]));
  // The parser is native code, which most runs never need.
  const { readDeclarations } = await import('./declarations.ts');
  const hasPathMaps = project.uses('svelte-spa-router');
  const all = [...texts]
    .filter(([, text]) => MAY_DECLARE.test(text))
    .flatMap(([file, text]) =>
      readDeclarations(file, text, hasPathMaps).map((declaration) => ({ file, declaration })),
    );
  const routes = [
    ...joinRoutes(all, texts),
    ...[...texts].flatMap(([file, text]) => fileRoutesOf(file, text)),
  ];
  const prefix = isHashRouted(project, [...texts.values()]) ? '/#' : '';
  return routes.map(({ pattern, file = '' }) => ({
    pattern: pattern === '/' ? pattern : prefix + pattern,
    file: project.locate(file),
  }));
}
