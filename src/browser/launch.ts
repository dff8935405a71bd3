import type { Browser } from 'playwright-core';
import { type Confinement, readConfinement } from '../sandbox/confinement.ts';
import { bridgeProxy } from '../sandbox/relay.ts';
import { connectDriver } from './chromium/driver.ts';
import { FLAGS } from './chromium/flags.ts';
import { type Chromium, startProcess } from './chromium/process.ts';
import { ensureBrowser } from './install.ts';

const NO_SANDBOX = '--no-sandbox';
const LACKS_SANDBOX = /No usable sandbox|crbug\.com\/(357670|638180)/;

let mayHaveOwnSandbox = process.getuid?.() !== 0;

/** Chromium's own sandbox refuses root, and needs user namespaces that a host may not allow. */
async function startSandboxed(program: string, flags: string[]): Promise<Chromium> {
  if (!mayHaveOwnSandbox) return startProcess(program, [...flags, NO_SANDBOX]);
  // The sandbox is entered through the zygote.
  const withZygote = flags.filter((flag) => flag !== '--no-zygote');
  return startProcess(program, withZygote).catch((error: unknown) => {
    if (!LACKS_SANDBOX.test(String(error))) throw error;
    mayHaveOwnSandbox = false;
    return startSandboxed(program, flags);
  });
}

/** The proxy is for what is not intercepted: a deployment's own pages, and WebSockets. */
async function startConfined(
  program: string,
  flags: string[],
  { networkSocket }: Confinement,
): Promise<Chromium> {
  if (!networkSocket) return startSandboxed(program, flags);
  const bridge = await bridgeProxy(networkSocket);
  try {
    // The flag leaves loopback direct.
    const chromium = await startSandboxed(program, [...flags, `--proxy-server=${bridge.address}`]);
    chromium.connection.once('closed', bridge.close);
    return chromium;
  } catch (error) {
    bridge.close();
    throw error;
  }
}

export async function startChromium(moreFlags: string[] = []): Promise<Chromium> {
  const program = await ensureBrowser();
  const flags = [...FLAGS, ...moreFlags];
  const confinement = readConfinement();
  return confinement
    ? startConfined(program, flags, confinement)
    : startProcess(program, [...flags, NO_SANDBOX]);
}

/** A browser that Playwright drives as a whole. */
export async function launchBrowser(): Promise<Browser> {
  const chromium = await startChromium();
  return connectDriver(chromium, { onClose: chromium.close }).catch(async (error: unknown) => {
    await chromium.close();
    throw error;
  });
}
