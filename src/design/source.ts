// Reads a design from wherever it is.

import { readFile, realpath, stat } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readJsonText } from '../config/json.ts';
import { toPosix } from '../config/paths.ts';
import { decodeText } from '../config/text.ts';
import { messageOf, UsageError } from '../report/errors.ts';
import { LIMITS } from '../report/limits.ts';
import { isHtmlFile, isInside, urlOf } from '../site/routes.ts';
import { serveFolder } from '../site/serve.ts';
import { fetchNode, fetchPicture, isFigmaUrl, parseFigmaUrl } from './figma/api.ts';
import { chooseLayer, type Layer } from './figma/file.ts';
import { type DesignImage, readImage } from './image.ts';

const MAX_FILE_MB = LIMITS.designMegabytes;
const IMAGE = /\.(png|jpe?g|webp|avif|gif)$/i;

export interface Served {
  url: string;
  close?(): Promise<void>;
}

export type Design =
  | ({ kind: 'page' } & Served)
  | { kind: 'figma'; layer: Layer; json: unknown; picture?: Buffer; note?: string }
  | { kind: 'image'; image: DesignImage };

export interface Place {
  /** Where a relative path starts. */
  folder: string;
  /** The web root of the HTML files inside it. Default: a file's own folder. */
  root?: string;
  /** No file outside `folder` is read. */
  isConfined?: boolean;
}

const isWebAddress = (reference: string): boolean => /^https?:\/\//i.test(reference);

/** For reports and ids, so without a query or a password. */
export function nameDesign(reference: string): string {
  if (!isWebAddress(reference) || !URL.canParse(reference)) return reference;
  const { origin, pathname, searchParams } = new URL(reference);
  const node = isFigmaUrl(reference) && searchParams.get('node-id');
  return node ? `Figma node ${node}` : origin + pathname;
}

async function findFile(reference: string, { folder, isConfined }: Place): Promise<string> {
  const refuse = (problem: string): never => {
    throw new UsageError('bad-target', `${reference} ${problem}.`);
  };
  const path = /^file:/.test(reference) ? fileURLToPath(reference) : resolve(folder, reference);
  const outside = 'is outside the project. Move it into the project';
  if (isConfined && !isInside(folder, path)) refuse(outside);
  const real = await realpath(path).catch(() =>
    refuse('does not exist. Correct the path, or start an address with http:// or https://'),
  );
  if (isConfined && !isInside(await realpath(folder), real)) refuse(outside);
  const entry = await stat(real);
  if (!entry.isFile()) refuse('is not a file. Name the file itself');
  if (entry.size > MAX_FILE_MB * 2 ** 20) refuse(`is over ${MAX_FILE_MB} MB. Export less of it`);
  return path;
}

/** An address as it is, or an HTML file on a server of its own. */
export async function servePage(reference: string, place: Place): Promise<Served> {
  if (isWebAddress(reference)) {
    if (URL.canParse(reference)) return { url: reference };
    throw new UsageError(
      'bad-target',
      `${reference} is not a valid address. Check its host and port.`,
    );
  }
  const path = await findFile(reference, place);
  if (!isHtmlFile(path)) {
    throw new UsageError(
      'bad-target',
      `${reference} is not an HTML file. Name the design first and the page second.`,
    );
  }
  const root = place.root && isInside(place.root, path) ? place.root : dirname(path);
  const { origin, close } = await serveFolder(root);
  return { url: urlOf(origin, `/${toPosix(relative(root, path))}`), close };
}

async function askFigma(address: string, wanted?: string): Promise<Design> {
  const link = parseFigmaUrl(address);
  const json = await fetchNode(link);
  const layer = chooseLayer(json, nameDesign(address), wanted);
  try {
    const picture = await fetchPicture({ ...link, nodeId: layer.id });
    await readImage(picture, "Figma's picture");
    return { kind: 'figma', layer, json, picture };
  } catch (error) {
    // The findings need no picture.
    const note = `the design's picture is drawn from its layers: ${messageOf(error)}`;
    return { kind: 'figma', layer, json, note };
  }
}

function parseJson(content: Buffer, name: string): unknown {
  const text = decodeText(content);
  const { data, mistake } = readJsonText(text);
  if (!mistake) return data;
  const line = text.slice(0, mistake.offset).split('\n').length;
  const message = `${name} is not JSON (line ${line}: ${mistake.cause}). Save it again with --save.`;
  throw new UsageError('bad-design', message);
}

/** `layer` names a layer of a Figma design. Throws a UsageError for a design that is at fault. */
export async function openDesign(reference: string, place: Place, layer?: string): Promise<Design> {
  if (isFigmaUrl(reference)) return askFigma(reference, layer);
  if (isWebAddress(reference) || isHtmlFile(reference)) {
    return { kind: 'page', ...(await servePage(reference, place)) };
  }
  const path = await findFile(reference, place);
  if (IMAGE.test(path)) {
    return { kind: 'image', image: await readImage(await readFile(path), reference) };
  }
  if (/\.json$/i.test(path)) {
    const json = parseJson(await readFile(path), reference);
    return { kind: 'figma', json, layer: chooseLayer(json, reference, layer) };
  }
  throw new UsageError(
    'bad-design',
    `${reference} is no kind of design that Lookgate reads. Give an HTML file, an address, a Figma link, Figma's JSON, or a PNG, JPEG or WebP image.`,
  );
}

export async function closeDesign(design: Design | undefined): Promise<void> {
  if (design?.kind === 'page') await design.close?.();
}
