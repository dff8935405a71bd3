import { excess } from '../../rect.ts';
import type { HtmlFacts, HtmlJob, MeasuredElement, Overflow } from '../../ruler-facts.ts';
import { round } from './round.ts';

const LOADERS = '[src], link[rel~="stylesheet" i][href], object[data]';
const INLINE_ADDRESS = /^\s*(data:|blob:|about:|$)/i;

/** Kept for the next request, since writing a document is much faster than making a frame. */
let frame: HTMLIFrameElement | undefined;

function createFrame(runsScripts: boolean): HTMLIFrameElement {
  const created = document.createElement('iframe');
  created.sandbox.add('allow-same-origin');
  if (runsScripts) created.sandbox.add('allow-scripts');
  created.style.cssText = 'position: fixed; top: 0; left: 0; border: 0';
  return document.body.appendChild(created);
}

async function show({ html, width, height, runsScripts }: HtmlJob): Promise<Document> {
  frame ??= createFrame(runsScripts);
  frame.width = String(width);
  frame.height = String(height);
  const loaded = new Promise((resolve) => frame?.addEventListener('load', resolve, { once: true }));
  const page = frame.contentDocument as Document;
  page.open();
  // A fragment would otherwise be laid out in quirks mode.
  page.write(`<!doctype html>${html}`);
  page.close();
  if (page.readyState !== 'complete') await loaded;
  if (frame.contentDocument !== page) throw new Error('it leaves for another address');
  // Fonts start to load only once a layout needs them.
  page.documentElement.getBoundingClientRect();
  if (page.fonts.status === 'loading') await page.fonts.ready;
  return page;
}

function overflowOf(element: Element): Overflow {
  return {
    x: Math.max(0, element.scrollWidth - element.clientWidth),
    y: Math.max(0, element.scrollHeight - element.clientHeight),
  };
}

/** An element with `display: contents` has no box. */
function parentBoxOf(element: Element): DOMRect | undefined {
  const parent = element.parentElement;
  if (!parent) return undefined;
  return parent.getClientRects().length > 0 ? parent.getBoundingClientRect() : parentBoxOf(parent);
}

function describe(element: Element): MeasuredElement {
  const box = element.getBoundingClientRect();
  const hasBox = element.getClientRects().length > 0;
  const outside = excess(box, (hasBox && parentBoxOf(element)) || box);
  const { scrollX, scrollY } = element.ownerDocument.defaultView as Window;
  return {
    name: element.getAttribute('data-measure') ?? '',
    box: {
      x: round(box.x + scrollX),
      y: round(box.y + scrollY),
      width: round(box.width),
      height: round(box.height),
    },
    visible: element.checkVisibility({ checkVisibilityCSS: true, checkOpacity: true }),
    overflow: overflowOf(element),
    outsideParent: { x: round(outside.x), y: round(outside.y) },
  };
}

function addressOf(element: Element): string {
  const addresses = ['src', 'href', 'data'].map((name) => element.getAttribute(name));
  return addresses.find((address) => address !== null) ?? '';
}

function machineHasFonts(): boolean {
  const probe = document.body.appendChild(document.createElement('span'));
  probe.textContent = 'x';
  const { offsetHeight } = probe;
  probe.remove();
  return offsetHeight > 0;
}

let hasFonts: boolean | undefined;

export async function measureHtml(job: HtmlJob): Promise<HtmlFacts> {
  const page = await show(job);
  hasFonts ??= machineHasFonts();
  // Its text would have no size, and so seem to fit anywhere.
  if (!hasFonts && page.fonts.size === 0 && page.body.textContent?.trim()) {
    throw new Error('this machine has no fonts. Install one, or embed one as a data: address');
  }
  const addresses = new Set([...page.querySelectorAll(LOADERS)].map(addressOf));
  return {
    elements: [...page.querySelectorAll('[data-measure]')].map(describe),
    overflow: overflowOf(page.documentElement),
    notLoaded: [...addresses].filter((address) => !INLINE_ADDRESS.test(address)),
  };
}
