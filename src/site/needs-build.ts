import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Markup } from './markup.ts';
import { findReferencedFile, foldersAround, isFile } from './routes.ts';

const SOURCE_ONLY = /\.(tsx?|mts|jsx|vue|svelte|s[ac]ss|styl)([?#]|$)/i;
const BUNDLED_ONLY = /\.(css|less|json|svg|png|jpe?g|webp)([?#]|$)/i;
const ADDRESS = /^(\.{0,2}\/|https?:|data:)/;
// An import with attributes (`with { type: 'css' }`) is one that browsers understand.
const STATIC_IMPORT =
  /^\s*(?:import|export)\s+(?:[\w$*{},\s]+\sfrom\s*)?['"]([^'"]+)['"](?!\s*with)/gm;

/** The nearest folder around a file that has a package.json. */
export function findPackage(folder: string, path: string): string | undefined {
  return foldersAround(path).find((dir) => isFile(folder, posix.join(dir, 'package.json')));
}

/** Tells which HTML files of a checkout are sources for a bundler. */
export function createBuildCheck(folder: string): (path: string, markup: Markup) => boolean {
  const importsByFile = new Map<string, string[]>();

  function importsOf(code: string): string[] {
    return [...code.matchAll(STATIC_IMPORT)].map(([, specifier = '']) => specifier);
  }

  function importsOfFile(path: string): string[] {
    const imports = importsByFile.get(path) ?? importsOf(readFileSync(join(folder, path), 'utf8'));
    importsByFile.set(path, imports);
    return imports;
  }

  /** The web root is not known yet, so every folder around the page may be it. */
  function locate(path: string, reference: string): string | undefined {
    if (/^https?:/.test(reference)) return undefined;
    return foldersAround(path)
      .map((dir) => findReferencedFile(folder, dir, path, reference))
      .find((file) => file !== undefined);
  }

  function importsNeedBundler(path: string, markup: Markup): boolean {
    const files = new Set(markup.modules.map((reference) => locate(path, reference)));
    const needsBundler = (from: string, specifier: string): boolean => {
      if (!ADDRESS.test(specifier)) return !markup.hasImportMap;
      if (SOURCE_ONLY.test(specifier) || BUNDLED_ONLY.test(specifier)) return true;
      files.add(locate(from, specifier));
      return false;
    };
    const inline = markup.inlineModules.flatMap(importsOf);
    if (inline.some((specifier) => needsBundler(path, specifier))) return true;
    // The set grows while it is read, until every imported file has been seen.
    for (const file of files) {
      if (file && importsOfFile(file).some((name) => needsBundler(file, name))) return true;
    }
    return false;
  }

  function hasBuildScript(packageDir: string): boolean {
    return /"build[\w:-]*"\s*:\s*"/.test(
      readFileSync(join(folder, packageDir, 'package.json'), 'utf8'),
    );
  }

  return (path, markup) => {
    const packageDir = findPackage(folder, path);
    // With nothing to build it, a page that does not work is a broken page.
    if (packageDir === undefined) return false;
    if (markup.modules.some((reference) => SOURCE_ONLY.test(reference))) return true;
    if (importsNeedBundler(path, markup)) return true;
    if (!hasBuildScript(packageDir)) return false;
    // An empty shell, into which the bundler writes its script tags.
    if (!markup.hasContent) return true;
    return markup.code.length > 0 && markup.code.every((reference) => !locate(path, reference));
  };
}
