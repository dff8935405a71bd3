import type { Change } from '../../change/change.ts';
import { isVendored } from '../../config/paths.ts';
import { hideCredentials } from '../../model/settings.ts';
import { decode } from '../lines.ts';
import { maskSecrets } from '../secrets.ts';
import type { Source } from '../sources.ts';
import type { ReadOnlyRepository } from '../task.ts';
import { cutLine, linesOf } from './excerpt.ts';

const MAX_FILE_BYTES = 512 * 1024;
const MAX_SEARCHED_FILES = 20_000;
const MAX_HITS = 200;
const NOT_SEARCHED =
  /\.(png|jpe?g|gif|webp|avif|ico|svg|woff2?|[ot]tf|eot|pdf|zip|gz|mp[34]|webm|wasm|map|lock)$|[.-]min\.\w+$|-lock\.\w+$/i;
/** Their values are secrets whatever they look like, so no scanner can be relied on to mask them. */
const HOLDS_SECRETS =
  /(^|\/)(\.env(rc|[._-][\w.-]+)?|\.npmrc|\.netrc|\.pgpass|id_(rsa|ed25519|ecdsa))$|\.(env|pem|key|p12|pfx)$/;
const TEMPLATE = /\.(example|sample|template|[jt]s)$/;

export interface HeadRepository extends ReadOnlyRepository {
  /** The project's own text files. Not masked: for finding a place, never for showing it. */
  rawTexts(): Promise<Map<string, string>>;
}

const holdsSecrets = (path: string): boolean => HOLDS_SECRETS.test(path) && !TEMPLATE.test(path);

/** `paths` are the file's names on both sides, since a rename does not make its values harmless. */
export async function mask(text: string, ...paths: string[]): Promise<string> {
  if (paths.some(holdsSecrets))
    return text.replace(/^([\w .-]{1,80}=(?!=*\r?$))?[^\r\n]+/gm, '$1[masked]');
  return maskSecrets(paths[0] ?? '', hideCredentials(text, { env: [] }));
}

export interface MaskedVersions {
  /** The whole of the head. */
  text: string;
  base: string[];
  head: string[];
}

/** Both sides of a changed file, as a model may see them. */
export async function maskVersions({ file, contents }: Source): Promise<MaskedVersions> {
  const read = (bytes: Buffer | undefined): Promise<string> =>
    mask(bytes ? decode(bytes) : '', file.path, file.oldPath ?? file.path);
  const [base, text] = await Promise.all([read(contents.base), read(contents.head)]);
  return { text, base: linesOf(base), head: linesOf(text) };
}

export function openHead(change: Change): HeadRepository {
  const masked = new Map<string, Promise<string | undefined>>();
  let texts: Promise<Map<string, string>> | undefined;

  async function readTexts(): Promise<Map<string, string>> {
    const paths = (await change.listFiles('head')).filter(
      (path) => !isVendored(path) && !NOT_SEARCHED.test(path),
    );
    const contents = await change.readFiles('head', paths.slice(0, MAX_SEARCHED_FILES));
    const readable = [...contents].filter(
      ([, bytes]) => bytes.length <= MAX_FILE_BYTES && !bytes.includes(0),
    );
    return new Map(readable.map(([path, bytes]) => [path, new TextDecoder().decode(bytes)]));
  }

  async function readMasked(path: string): Promise<string | undefined> {
    const known = (await texts)?.get(path);
    if (known !== undefined) return mask(known, path);
    const bytes = await change.readFile('head', path);
    return bytes && mask(decode(bytes), path);
  }

  const repository: HeadRepository = {
    listFiles: () => change.listFiles('head'),
    rawTexts() {
      texts ??= readTexts();
      return texts;
    },
    readFile(path) {
      if (!masked.has(path)) masked.set(path, readMasked(path));
      return masked.get(path) as Promise<string | undefined>;
    },
    async search(text) {
      const hits: { path: string; line: number; text: string }[] = [];
      for (const [path, raw] of await repository.rawTexts()) {
        if (hits.length >= MAX_HITS) break;
        if (!raw.includes(text)) continue;
        // In the masked text, or a search could spell a secret out letter by letter.
        linesOf((await repository.readFile(path)) ?? '').forEach((line, index) => {
          if (line.includes(text)) hits.push({ path, line: index + 1, text: cutLine(line) });
        });
      }
      return hits.slice(0, MAX_HITS);
    },
  };
  return repository;
}
