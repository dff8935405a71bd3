import { createRequire } from 'node:module';
import type { Browser, BrowserType, LaunchOptions } from 'playwright-core';
import { type Confinement, readConfinement } from '../sandbox/confinement.ts';
import { NO_FIGMA_TOKEN } from '../sandbox/environment.ts';
import { bridgeProxy } from '../sandbox/relay.ts';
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
  // A frame is used for page after page, which spares an eighth of a load. The first two are
  // Playwright's, whose flag of this name is replaced.
  '--enable-features=CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies,RenderDocument:level/crashed-frame',
  '--autoplay-policy=user-gesture-required',
  // A mouse, as Playwright's own flag of this name sets, and still GIFs and SVG animations.
  '--blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4,imageAnimationPolicy=2',
];

/** Not an import, for which Node would first search megabytes of code for the names of its exports. */
export function loadDriver(): BrowserType {
  return createRequire(import.meta.url)('playwright-core').chromium;
}

let mayHaveOwnSandbox = process.getuid?.() !== 0;

/** Chromium's own sandbox refuses root, and needs user namespaces that a host may not allow. */
async function launchSandboxed(options: LaunchOptions): Promise<Browser> {
  const chromium = loadDriver();
  if (!mayHaveOwnSandbox) return chromium.launch(options);
  // The sandbox is entered through the zygote.
  const args = options.args?.filter((flag) => flag !== '--no-zygote');
  return chromium.launch({ ...options, args, chromiumSandbox: true }).catch((error: unknown) => {
    if (!/sandboxing failed|No usable sandbox/i.test(String(error))) throw error;
    mayHaveOwnSandbox = false;
    return chromium.launch(options);
  });
}

/** The proxy is for what is not intercepted: a deployment's own pages, and WebSockets. */
async function launchConfined(
  options: LaunchOptions,
  { networkSocket }: Confinement,
): Promise<Browser> {
  if (!networkSocket) return launchSandboxed(options);
  const bridge = await bridgeProxy(networkSocket);
  try {
    // Unlike Playwright's option, the flag leaves loopback direct.
    const args = [...(options.args ?? []), `--proxy-server=${bridge.address}`];
    return (await launchSandboxed({ ...options, args })).once('disconnected', bridge.close);
  } catch (error) {
    bridge.close();
    throw error;
  }
}

export async function launchBrowser(moreArguments: string[] = []): Promise<Browser> {
  const options: LaunchOptions = {
    executablePath: await ensureBrowser(),
    args: [...ARGUMENTS, ...moreArguments],
    env: { ...process.env, ...NO_FIGMA_TOKEN },
    // Without a scrollbar, `width: 100vw` would not overflow as it does on a desktop.
    ignoreDefaultArgs: ['--hide-scrollbars'],
    timeout: LAUNCH_TIMEOUT_MS,
    // Playwright would close the browser and let the process run on without it.
    handleSIGTERM: false,
    handleSIGHUP: false,
  };
  const confinement = readConfinement();
  return confinement ? launchConfined(options, confinement) : loadDriver().launch(options);
}
