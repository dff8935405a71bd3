import { type Browser, chromium } from 'playwright-core';
import { NO_FIGMA_TOKEN } from '../sandbox/environment.ts';
import { ensureBrowser } from './install.ts';

const LAUNCH_TIMEOUT_MS = 30_000;

const ARGUMENTS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-gpu',
  // Frames of other origins then share the page's process, and so its interception of requests.
  '--disable-site-isolation-trials',
  // The same pixels for the same content, whatever was drawn before and however it was scrolled.
  '--disable-partial-raster',
  '--disable-lcd-text',
  '--disable-checker-imaging',
  '--autoplay-policy=user-gesture-required',
  // A mouse, as Playwright's own flag of this name sets, and still GIFs and SVG animations.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2',
];

export async function launchBrowser(moreArguments: string[] = []): Promise<Browser> {
  return chromium.launch({
    executablePath: await ensureBrowser(),
    args: [...ARGUMENTS, ...moreArguments],
    env: { ...process.env, ...NO_FIGMA_TOKEN },
    // Without a scrollbar, `width: 100vw` would not overflow as it does on a desktop.
    ignoreDefaultArgs: ['--hide-scrollbars'],
    timeout: LAUNCH_TIMEOUT_MS,
    // Playwright would close the browser and let the process run on without it.
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
}
