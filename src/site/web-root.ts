import { posix } from 'node:path';
import type { Markup } from './markup.ts';
import { findReferencedFile, foldersAround } from './routes.ts';
import { REDIRECTS, type Survey } from './survey.ts';

interface Candidate {
  dir: string;
  /** The pages that no other web root serves better. */
  pages: Set<string>;
  /** Visitors arrive here, though its `index.html` only sends them on. */
  forwards: boolean;
}

const PUBLISHED_FOLDER = /^(public|public_html|dist|build|out|www|htdocs|_?site)$/;
const DOCUMENTATION_FOLDER = /^(docs?|documentation)\//;

/** The folders around a page from which the most of its references resolve. */
function bestRootsOf(folder: string, path: string, markup: Markup): string[] {
  const references = [...new Set([...markup.code, ...markup.images, ...markup.links])];
  const roots = foldersAround(path);
  if (roots.length === 1) return roots;
  const scores = roots.map(
    (dir) => references.filter((address) => findReferencedFile(folder, dir, path, address)).length,
  );
  const best = Math.max(...scores);
  return roots.filter((_, index) => scores[index] === best);
}

function listCandidates({ folder, pages, leftOut }: Survey): Candidate[] {
  const byDir = new Map<string, Set<string>>();
  for (const [path, markup] of pages) {
    for (const dir of bestRootsOf(folder, path, markup)) {
      byDir.set(dir, (byDir.get(dir) ?? new Set<string>()).add(path));
    }
  }
  return [...byDir].map(([dir, served]) => ({
    dir,
    pages: served,
    forwards: leftOut.get(posix.join(dir, 'index.html')) === REDIRECTS,
  }));
}

function servesMore(wider: Candidate, other: Candidate): boolean {
  if (wider.pages.size <= other.pages.size) return false;
  return [...other.pages].every((path) => wider.pages.has(path));
}

function hasHome({ dir, pages }: Candidate): boolean {
  return pages.has(posix.join(dir, 'index.html'));
}

function isUsualRoot(candidate: Candidate): boolean {
  const { dir } = candidate;
  return hasHome(candidate) && (dir === '' || PUBLISHED_FOLDER.test(posix.basename(dir)));
}

function byLikelihood(a: Candidate, b: Candidate): number {
  return (
    Number(isUsualRoot(b)) - Number(isUsualRoot(a)) ||
    b.pages.size - a.pages.size ||
    Number(hasHome(b) || b.forwards) - Number(hasHome(a) || a.forwards) ||
    a.dir.length - b.dir.length
  );
}

/** The folder from which the pages' own references resolve. Undefined when there is no page. */
export function detectWebRoot(survey: Survey): string | undefined {
  const candidates = listCandidates(survey);
  return candidates
    .filter((candidate) => !candidates.some((other) => servesMore(other, candidate)))
    .sort(byLikelihood)[0]?.dir;
}

/** The pages that describe the project, where its site has a folder of its own beside them. */
export function findProjectDocs({ pages }: Survey): string[] {
  const paths = [...pages.keys()];
  const hasOwnFolder = paths.some(
    (path) => posix.basename(path) === 'index.html' && PUBLISHED_FOLDER.test(posix.dirname(path)),
  );
  if (!hasOwnFolder || pages.has('index.html')) return [];
  return paths.filter((path) => DOCUMENTATION_FOLDER.test(path));
}
