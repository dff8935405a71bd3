import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../src/browser/launch.ts';
import { formatHtml } from '../../src/output/html.ts';
import { createFolder } from '../support/repo.ts';
import { finding, fullReport, page, view } from './reports.ts';

const LONG_WORD = 'long'.repeat(60);
const WIDE_PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="1600" height="900"/>';

test('report.html fits a 320 px phone with every fold open, and shows its picture', async () => {
  const report = fullReport();
  const views = Array.from({ length: 40 }, (_, index) =>
    view({ route: `/${LONG_WORD}/${index}`, selector: LONG_WORD, image: 'images/wide.svg' }),
  );
  report.findings[0] = finding({ rule: LONG_WORD, message: LONG_WORD, advice: LONG_WORD, views });
  report.coverage.push(page(LONG_WORD, 'failed', LONG_WORD));
  const dir = createFolder({ 'report.html': formatHtml(report), 'images/wide.svg': WIDE_PICTURE });

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const tab = await browser.newPage({ viewport: { width: 320, height: 640 } });
  await tab.goto(pathToFileURL(join(dir, 'report.html')).href);
  const measured = await tab.evaluate(() => {
    for (const fold of document.querySelectorAll('details')) fold.open = true;
    const { scrollWidth, clientWidth } = document.documentElement;
    const pictures = [...document.images].map((image) => image.naturalWidth);
    return { overflow: scrollWidth - clientWidth, pictures };
  });
  expect(measured).toEqual({ overflow: 0, pictures: [1600] });
});
