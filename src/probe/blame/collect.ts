// Gathers all that differs between the two sides of a loaded page, and ranks it for one defect.

import { addressOf } from '../../browser/naming.ts';
import type { Box, Scene } from '../../browser/scene.ts';
import type { Location } from '../../report/schema.ts';
import type { Stage } from '../stage.ts';
import { diffWords, findStatement, type RaisedError } from './code.ts';
import { diffSheets, diffStyleBlocks, type StyleDifference } from './css.ts';
import { adviceOn, applySplices, type Difference, lineAt, oneLine } from './difference.ts';
import { diffElements } from './dom.ts';
import { differingFiles, type LoadedFile } from './files.ts';
import { diffLines } from './lines.ts';
import type { Mapper } from './source-map.ts';
import { BUILD_FOLDER, type ChangedLine, changedLinesOf, type Sources } from './sources.ts';
import { findStyle } from './text-match.ts';

/** A page with more changed declarations was redesigned, and no one line is to blame. */
const MAX_STYLES = 3000;
const MAX_PLACE_LENGTH = 80;
const LIKELY_PROPERTY =
  /^((min-|max-)?(width|height)|white-space|position|color|background(-color)?):/;

interface Inquiry {
  stage: Stage;
  head: Scene;
  base?: Scene;
  /** The element at fault. */
  box?: Box;
  error?: RaisedError;
  /** Words by which the source may name the defect. */
  clues: string[];
  sources: Sources;
  map: Mapper;
}

type FileStyle = StyleDifference & { file: LoadedFile };

/** A file's styles by declaration, and the rest of it by line. */
function diffFile(file: LoadedFile, clues: string[]): { styles: FileStyle[]; hunks: Difference[] } {
  const blocks = file.type === 'Document' ? diffStyleBlocks(file.base, file.text) : undefined;
  const sheet = file.type === 'Stylesheet' ? diffSheets(file.base, file.text) : undefined;
  const styles = (sheet ?? blocks?.differences ?? []).map((style) => ({ ...style, file }));
  if (sheet || file.isBuilt || !file.source) return { styles, hunks: [] };
  const rest = applySplices(file.base, blocks?.made ?? []);
  return { styles, hunks: diffLines({ ...file, path: file.source.path, clues }, rest) };
}

/** Taking away a declaration that only moved would undo more than the change did. */
function withoutMoves(styles: FileStyle[]): FileStyle[] {
  const deleted = new Set(styles.flatMap(({ now, signatures }) => (now ? [] : signatures)));
  return styles.filter(
    ({ now, signatures }) => !now || !signatures.some((one) => deleted.has(one)),
  );
}

async function locateStyle(
  style: FileStyle,
  lines: ChangedLine[],
  map: Mapper,
): Promise<Location | undefined> {
  const { url, text, source, isBuilt } = style.file;
  const { start } = style.splice;
  const line = lineAt(text, start);
  if (source && !isBuilt) return oneLine(source.path, line);
  const column = start - text.lastIndexOf('\n', start - 1);
  const mapped = style.now ? await map({ url, line, column }) : undefined;
  // A map may know only the rule's line, or lead to the use of a variable that has changed.
  const name = style.kind === 'declaration' ? `${style.now?.split(':')[0]}:` : '{';
  const isExact = ({ side, text: written, location }: ChangedLine): boolean =>
    side === 'head' &&
    location.path === mapped?.path &&
    location.line === mapped.line &&
    written.includes(name);
  if (mapped && lines.some(isExact)) return mapped;
  return findStyle(style, lines);
}

function adviceOnStyle(style: StyleDifference): string {
  const [innermost, ...outer] = style.context.toReversed();
  const place = innermost
    ? `in ${innermost}${outer.length > 0 ? ` under ${outer.join(', ')}` : ''}`
    : '';
  const short = place.length > MAX_PLACE_LENGTH ? `${place.slice(0, MAX_PLACE_LENGTH)}…` : place;
  return adviceOn(style, short, style.kind === 'block' ? 'the rule' : '');
}

export interface Collected {
  /** The least suspicious first. */
  differences: Difference[];
  /** Those among them that are of styles, each with its difference. */
  styles: Map<Difference, FileStyle>;
  files: LoadedFile[];
  /** The changed line whose code is that which raised the error. */
  statement?: Location;
}

export async function collectDifferences(inquiry: Inquiry): Promise<Collected> {
  const { stage, head, base, box, error, clues, sources } = inquiry;
  const files = await differingFiles(stage.head.tab, stage.base?.tab, sources.changed);
  const diffs = files.map((file) => diffFile(file, clues));
  const styles = withoutMoves(diffs.flatMap((diff) => diff.styles));
  if (styles.length > MAX_STYLES) return { differences: [], styles: new Map(), files };

  const served = new Set(files.map(({ source }) => source));
  const lines = changedLinesOf(
    sources.changed.filter((source) => !served.has(source) && !BUILD_FOLDER.test(source.path)),
  );
  const selectors = styles.map(({ selector }) => selector);
  const nearness = await stage.head.tab.call('nearness', selectors, box?.index ?? -1);
  const differences = diffs.flatMap(({ hunks }) => hunks);
  const byDifference = new Map<Difference, FileStyle>();
  for (const [index, style] of styles.entries()) {
    const location = await locateStyle(style, lines, inquiry.map);
    const isLikely = LIKELY_PROPERTY.test(style.now ?? style.was ?? '');
    const difference = {
      undo: { file: style.file, splice: style.splice },
      location,
      rank: location ? (nearness[index] ?? 0) * (isLikely ? 1.25 : 1) : -1,
      advice: adviceOnStyle(style),
      isEditable: !style.file.isBuilt,
    };
    differences.push(difference);
    byDifference.set(difference, style);
  }
  const built = files.filter(({ isBuilt, type }) => isBuilt && type !== 'Stylesheet');
  if (built.length > 0) {
    const rules = await stage.both(({ tab }) => tab.call('scriptedRules'));
    const faulty = addressOf(head.elements, box?.index ?? -1);
    differences.push(...diffElements({ head, base }, rules, lines, faulty));
  }
  if (error) differences.push(...diffWords(built, lines));
  return {
    differences: differences.sort((a, b) => a.rank - b.rank),
    styles: byDifference,
    files,
    statement: error && findStatement(error, built, lines),
  };
}
