import type { Browser } from 'playwright-core';
import { findBrowser } from '../../browser/find.ts';
import { ensureBrowser } from '../../browser/install.ts';
import { launchBrowser } from '../../browser/launch.ts';
import { firstLineOf, messageOf } from '../../report/errors.ts';
import type { Diagnosis } from './diagnosis.ts';

const GENERIC_FAMILIES = ['sans-serif', 'serif', 'monospace'];

const NO_FONTS: Diagnosis = {
  subject: 'Fonts',
  state: 'problem',
  detail: 'The browser could not draw text, as happens when no font is installed.',
  remedy: 'Install a font. On Debian or Ubuntu: sudo apt-get install fonts-liberation',
};

/** The fonts in which the browser really draws the generic families. */
async function fontsInUse(browser: Browser): Promise<string[]> {
  const page = await browser.newPage();
  const samples = GENERIC_FAMILIES.map((family) => `<p style="font-family: ${family}">Lookgate`);
  await page.setContent(samples.join(''));
  const session = await page.context().newCDPSession(page);
  const { root } = await session.send('DOM.getDocument');
  await session.send('CSS.enable');
  const query = { nodeId: root.nodeId, selector: 'p' };
  const { nodeIds } = await session.send('DOM.querySelectorAll', query);
  const names = new Set<string>();
  for (const nodeId of nodeIds) {
    const { fonts } = await session.send('CSS.getPlatformFontsForNode', { nodeId });
    for (const font of fonts) names.add(font.familyName);
  }
  return [...names].filter(Boolean);
}

async function diagnoseFonts(browser: Browser): Promise<Diagnosis> {
  // With no font at all, Chromium may crash on the first text instead of drawing nothing.
  const fonts = await fontsInUse(browser).catch(() => []);
  return fonts.length > 0 ? { subject: 'Fonts', state: 'ok', detail: fonts.join(', ') } : NO_FONTS;
}

function withoutBrowser(detail: string, remedy?: string): Diagnosis[] {
  return [
    { subject: 'Browser', state: 'problem', detail, remedy },
    { subject: 'Fonts', state: 'note', detail: 'Not tested: that needs a working browser.' },
  ];
}

async function tryBrowser(path: string): Promise<Diagnosis[]> {
  let browser: Browser;
  try {
    browser = await launchBrowser();
  } catch (error) {
    const cause = firstLineOf(error);
    return withoutBrowser(
      `${path} does not start: ${cause}`,
      `Run \`${path} --version\` to see why, or set LOOKGATE_BROWSER to another Chromium or Chrome.`,
    );
  }
  try {
    const detail = `Chromium ${browser.version()} (${path})`;
    return [{ subject: 'Browser', state: 'ok', detail }, await diagnoseFonts(browser)];
  } finally {
    await browser.close();
  }
}

export async function diagnoseBrowser(install: boolean): Promise<Diagnosis[]> {
  let path: string | undefined;
  try {
    path = install ? await ensureBrowser() : await findBrowser();
  } catch (error) {
    // These errors carry their own remedy.
    return withoutBrowser(messageOf(error));
  }
  if (path) return tryBrowser(path);
  return withoutBrowser('No Chromium or Chrome was found.', 'Run: lookgate doctor --install');
}
