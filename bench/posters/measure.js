import { openMeasurer } from '../../dist/index.js';
import { fontFamily, provideFonts } from '../../dist/poster/fonts/fonts.js';
import { launchPlainBrowser } from '../lib/plain-browser.js';
import { median, millisecondsOf } from '../lib/timing.js';
import { headOf, openFileServer } from './scene.js';

const TARGET = 10;
const WARM_UP = 3;
const TOLERANCE_PX = 1;

// Each request differs, so that no cache can answer it.
const textOf = (number) => `Fresh bread for ${number} neighbours`;
const boxOf = (number) =>
  `<div data-measure="card" style="width: ${200 + number}px; padding: 8px">${textOf(number)}</div>`;

async function widthInNewPage(browser, html) {
  const page = await browser.newPage();
  await page.setContent(html);
  const width = await page.evaluate(async () => {
    const node = document.querySelector('[data-measure]');
    node.getBoundingClientRect();
    await document.fonts.ready;
    return node.getBoundingClientRect().width;
  });
  await page.close();
  return width;
}

async function kindsOf(measurer) {
  const server = await openFileServer();
  const { faces } = await provideFonts([{ face: 'sans', text: textOf(0) }]);
  const head = headOf({
    fonts: faces.map((face) => ({ ...face, url: server.offer(face.file) })),
    css: `span { font: 32px ${fontFamily('sans')}; text-rendering: geometricPrecision }`,
  });
  return {
    text: {
      warm: async (number) =>
        (await measurer.measure({ kind: 'text', text: textOf(number), size: 32 })).width,
      html: (number) => `${head}<span data-measure>${textOf(number)}</span>`,
    },
    html: {
      warm: async (number) =>
        (await measurer.measure({ kind: 'html', html: boxOf(number) })).elements[0].box.width,
      html: boxOf,
    },
  };
}

async function timeEach(requests, ask) {
  const [times, widths] = [[], []];
  for (let number = 0; number < WARM_UP + requests; number++)
    times.push(await millisecondsOf(async () => widths.push(await ask(number))));
  return { ms: median(times.slice(WARM_UP)), widths };
}

export async function benchMeasure(folder, { requests }) {
  const measurer = openMeasurer({ cwd: folder });
  const browser = await launchPlainBrowser();
  let isMet = true;
  try {
    for (const [kind, { warm, html }] of Object.entries(await kindsOf(measurer))) {
      const ours = await timeEach(requests, warm);
      const plain = await timeEach(requests, (number) => widthInNewPage(browser, html(number)));
      const agrees = (width, index) => Math.abs(width - plain.widths[index]) <= TOLERANCE_PX;
      const wrong = ours.widths.length - ours.widths.filter(agrees).length;
      const ratio = plain.ms / ours.ms;
      console.log(
        `  ${kind}: ${ours.ms.toFixed(1)} ms warm, ${plain.ms.toFixed(1)} ms with a new page:`,
        `${ratio.toFixed(1)} times as fast (target: ${TARGET}); ${wrong} widths differ`,
      );
      isMet &&= ratio >= TARGET && wrong === 0;
    }
  } finally {
    await Promise.all([measurer.close(), browser.close()]);
  }
  return isMet;
}
