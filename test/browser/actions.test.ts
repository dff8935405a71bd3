import { afterAll, expect, test } from 'vitest';
import { type Action, evaluate, locate, perform } from '../../src/browser/actions.ts';
import { createOutside } from '../../src/browser/outside.ts';
import { createTabPool } from '../../src/browser/pool.ts';
import type { Tab } from '../../src/browser/tab.ts';
import { page } from '../support/pages.ts';
import { startServer } from '../support/server.ts';

const pool = createTabPool({
  now: 0,
  selectors: [],
  outside: createOutside([]),
  timeoutMs: 30_000,
});
afterAll(() => pool.close());

/** Returns what the server was asked for. */
async function onPage(html: string, work: (tab: Tab) => Promise<void>): Promise<string[]> {
  const asked: string[] = [];
  const url = await startServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    response.setHeader('content-type', 'text/html');
    response.end(request.url === '/' ? html : page('<h1>Elsewhere</h1>'));
  });
  await pool.use('head', {}, async (tab) => {
    await tab.load(url, '/', { width: 800, height: 600 });
    await work(tab);
    await tab.load(`${url}/next`, '/next', tab.size);
  });
  return asked;
}

const textOf = (tab: Tab, selector: string): Promise<unknown> =>
  evaluate(tab, 'return element.textContent', { selector });

test('each action does what a visitor would, also far down the page', async () => {
  const html = page(`<p id="log"></p><div style="height: 2000px"></div>
    <input aria-label="Name" oninput="log.append(value)" onkeyup="log.append(' ' + event.key)">
    <select onchange="log.append(' ' + value)"><option>a<option value="b">Bee</select>
    <button onclick="setTimeout(() => log.insertAdjacentHTML('beforeend', '<b> late</b>'), 3000)">Go</button>
    <a href="/other">Leave</a>`);
  await onPage(html, async (tab) => {
    const actions: Action[] = [
      { type: 'fill', role: 'textbox', name: 'Name', value: 'Ada' },
      { type: 'press', key: 'Enter' },
      { type: 'select', selector: 'select', value: 'Bee' },
      { type: 'click', selector: 'button', filter: { text: 'Go' } },
      { type: 'wait', text: 'late' },
      { type: 'scroll', y: 300 },
      {
        type: 'eval',
        script: 'await new Promise((go) => setTimeout(go, 700)); log.append(scrollY)',
      },
    ];
    for (const action of actions) {
      await perform(tab, action);
      await tab.scene();
    }
    expect(await textOf(tab, '#log')).toBe('Ada Enter b late300');

    await perform(tab, { type: 'click', role: 'link', name: 'Leave' });
    const [index = -1] = await locate(tab, { role: 'heading' });
    expect((await tab.scene()).elements[index]?.text).toBe('Elsewhere');
    await perform(tab, { type: 'navigate', url: '/' });
    expect(await textOf(tab, 'button')).toBe('Go');
  });
});

test('an action that cannot be done says why', async () => {
  const html =
    page(`<button disabled>Off</button><button hidden>Hidden</button><button>Under</button>
    <div id="veil" style="position: fixed; inset: 0"></div>`);
  await onPage(html, async (tab) => {
    const failures: [Action, string][] = [
      [{ type: 'click', text: 'Off' }, '“Off” is disabled'],
      [{ type: 'click', text: 'Hidden' }, 'is not visible'],
      [{ type: 'click', text: 'Under' }, 'is covered by #veil'],
      [{ type: 'wait', selector: '.none', timeout: 500 }, '.none is not on the page'],
      [{ type: 'click', selector: 'a[' }, 'the selector is not valid'],
      [{ type: 'eval', script: 'missing()' }, 'the script threw ReferenceError'],
    ];
    for (const [action, reason] of failures) {
      await expect(perform(tab, action)).rejects.toThrow(reason);
    }
  });
});

test('a hover outlasts measuring and pictures, and ends with the next one', async () => {
  const html = page(
    `<h1>Top</h1><div style="height: 2000px"></div>
    <div id="menu" onmouseleave="document.title = 'left'">Menu<p>Item</p></div>`,
    '#menu:not(:hover) p { display: none }',
  );
  await onPage(html, async (tab) => {
    const showsItem = async (): Promise<boolean> =>
      (await tab.scene()).boxes.some(({ element }) => element.text === 'Item');
    await perform(tab, { type: 'hover', selector: '#menu' });
    await tab.scene();
    await tab.capture();
    expect([await showsItem(), await evaluate(tab, 'return document.title')]).toEqual([
      true,
      'Test',
    ]);
    await perform(tab, { type: 'hover', selector: 'h1' });
    expect([await showsItem(), await evaluate(tab, 'return document.title')]).toEqual([
      false,
      'left',
    ]);
  });
});

test('a held page sends nothing that writes, and stays', async () => {
  const html = page(`<form method="post" action="/form"></form><button>Go</button><script>
    const early = fetch;
    const write = () => {
      early('/fetch', { method: 'POST', keepalive: true });
      navigator.sendBeacon('/beacon');
      const request = new XMLHttpRequest();
      request.open('DELETE', '/xhr');
      request.send();
    };
    document.querySelector('button').onclick = () => {
      write();
      addEventListener('pagehide', write);
      new Worker(URL.createObjectURL(new Blob([\`fetch('\${origin}/worker', { method: 'PUT' })\`])));
      fetch('/read');
      document.forms[0].submit();
      open('/window');
      location.href = '/away';
    };</script>`);
  const asked = await onPage(html, async (tab) => {
    await tab.holdWrites(true);
    await perform(tab, { type: 'click', text: 'Go' });
    expect(await textOf(tab, 'button')).toBe('Go');
    expect(tab.log.problems).toEqual([]);
  });
  expect(asked.filter((line) => !line.includes('favicon'))).toEqual([
    'GET /',
    'GET /read',
    'GET /next',
  ]);
});
