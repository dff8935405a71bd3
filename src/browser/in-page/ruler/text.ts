import type { FontSource, TextFacts, TextJob } from '../../ruler-facts.ts';
import { round } from './round.ts';

const MAX_SIZE_PX = 4096;
/** Layout counts in 64ths of a pixel. */
const TOLERANCE_PX = 1 / 32;

const faces = new Map<string, FontFace>();
const graphemes = new Intl.Segmenter();

function loadFont(source: FontSource): Promise<FontFace> {
  const key = JSON.stringify(source);
  const { family, url, weight, unicodeRange } = source;
  const face = faces.get(key) ?? new FontFace(family, `url("${url}")`, { weight, unicodeRange });
  faces.set(key, face);
  return face.load();
}

/** Only these, in this order, so that no earlier request decides which subset draws a character. */
async function useFonts(sources: FontSource[]): Promise<void> {
  const wanted = await Promise.all(sources.map(loadFont));
  const present = [...document.fonts];
  if (present.length === wanted.length && present.every((face, at) => face === wanted[at])) return;
  document.fonts.clear();
  for (const face of wanted) document.fonts.add(face);
}

function createBlock(job: TextJob): HTMLElement {
  const block = document.createElement('div');
  block.textContent = job.text;
  block.dir = 'auto';
  block.lang = job.language ?? '';
  Object.assign(block.style, {
    width: job.maxWidth === undefined ? 'max-content' : `${job.maxWidth}px`,
    whiteSpace: 'pre-line',
    // Hinted advances would not grow evenly with the size.
    textRendering: 'geometricPrecision',
    fontFamily: job.family,
    fontWeight: String(job.weight),
    lineHeight: String(job.lineHeight),
    letterSpacing: `${job.letterSpacing}em`,
  });
  return block;
}

function layOut(block: HTMLElement, job: TextJob, size: number) {
  block.style.fontSize = `${size}px`;
  const range = new Range();
  range.selectNodeContents(block);
  const { width } = range.getBoundingClientRect();
  const { height } = block.getBoundingClientRect();
  const lineCount = Math.round(height / (size * job.lineHeight));
  const { maxWidth = Infinity, maxHeight = Infinity, maxLines = Infinity } = job;
  const isInBox = width <= maxWidth + TOLERANCE_PX && height <= maxHeight + TOLERANCE_PX;
  return { width, height, lineCount, fits: isInBox && lineCount <= maxLines };
}

function findLargestSize(block: HTMLElement, job: TextJob): number | null {
  let fitting = 0;
  const oneLineHigh = Math.ceil((job.maxHeight ?? Infinity) / job.lineHeight);
  let tooLarge = Math.min(oneLineHigh, MAX_SIZE_PX) + 1;
  while (tooLarge - fitting > 1) {
    const size = Math.floor((fitting + tooLarge) / 2);
    if (layOut(block, job, size).fits) fitting = size;
    else tooLarge = size;
  }
  return fitting || null;
}

function readLines(block: HTMLElement, text: string, count: number): string[] {
  const lines = Array.from({ length: count }, () => '');
  const { top, height } = block.getBoundingClientRect();
  const range = new Range();
  let line = 0;
  for (const { segment, index } of graphemes.segment(text)) {
    range.setStart(block.firstChild as Text, index);
    range.setEnd(block.firstChild as Text, index + segment.length);
    // A character that starts a line can also have an empty box at the end of the line before.
    const box = [...range.getClientRects()].findLast(({ width }) => width > 0);
    if (box) line = Math.floor(((box.top + box.height / 2 - top) / height) * count);
    if (lines[line] !== undefined) lines[line] += segment;
  }
  return lines.map((words) => words.trim());
}

export async function measureText(job: TextJob): Promise<TextFacts> {
  await useFonts(job.fonts);
  const block = createBlock(job);
  document.body.replaceChildren(block);
  const { width, height, lineCount, fits } = layOut(block, job, job.size);
  const lines = readLines(block, job.text, lineCount);
  const hasBox = job.maxWidth !== undefined || job.maxHeight !== undefined;
  return {
    width: round(width),
    height: round(height),
    lines,
    ...((hasBox || job.maxLines !== undefined) && { fits }),
    ...(hasBox && { largestSize: findLargestSize(block, job) }),
  };
}
