import escapeHtml from 'escape-html';
import sharp from 'sharp';

const CROP_HEIGHT = 520;
const CROP_MARGIN = 90;

const STYLE = `
  body { display: flex; flex-wrap: wrap; gap: 10px; margin: 6px; font: bold 14px sans-serif }
  figure { margin: 0; padding: 3px; background: #ffd }
  img { max-width: 1700px; margin-right: 4px; border: 1px solid red; vertical-align: top; zoom: 0.56 }`;

async function findFirstChangedRow(before, after) {
  const decode = (picture) => sharp(picture).raw().toBuffer({ resolveWithObject: true });
  const [a, b] = await Promise.all([decode(before), decode(after)]);
  const rowOf = ({ data, info }, y) => {
    const start = y * info.width * info.channels;
    return data.subarray(start, start + Math.min(a.info.width, b.info.width) * info.channels);
  };
  for (let y = 0; y < Math.min(a.info.height, b.info.height); y++) {
    if (!rowOf(a, y).equals(rowOf(b, y))) return y;
  }
  return 0;
}

async function cropToTag(picture, from) {
  const { width, height } = await sharp(picture).metadata();
  const top = Math.max(0, Math.min(from, height - CROP_HEIGHT));
  const area = { left: 0, top, width, height: Math.min(CROP_HEIGHT, height) };
  const cropped = await sharp(picture).extract(area).png().toBuffer();
  return `<img src="data:image/png;base64,${cropped.toString('base64')}">`;
}

/** Before and after side by side, cut to where they start to differ. */
export async function createFigure(caption, before, after) {
  const from = (await findFirstChangedRow(before, after)) - CROP_MARGIN;
  const same = before.equals(after);
  const pictures = same ? [after] : [before, after];
  const tags = await Promise.all(pictures.map((picture) => cropToTag(picture, from)));
  const text = escapeHtml(same ? `${caption} (same)` : caption);
  return `<figure><figcaption>${text}</figcaption>${tags.join('')}</figure>`;
}

export async function writeSheet(browser, figures, path) {
  const page = await browser.newPage({ viewport: { width: 1960, height: 400 } });
  await page.setContent(`<style>${STYLE}</style>${figures.join('')}`);
  await page.screenshot({ path, fullPage: true });
  await page.close();
}
