import { expect, test } from 'vitest';
import { checkChange, page } from '../support/pages.ts';

const site = (body: string, css: string): Record<string, string> => ({
  'index.html': page(`<link rel="stylesheet" href="site.css"><h1>Shop</h1>${body}`),
  'site.css': css,
});

async function errorsAfter(base: Record<string, string>, from: string, to: string) {
  const css = base['site.css']?.replaceAll(from, to) ?? '';
  const { findings } = await checkChange(base, { 'site.css': css }, false);
  const errors = findings.filter(({ severity }) => severity === 'error');
  return errors.flatMap(({ rule, views }) => views.map(({ state }) => `${rule} ${state}`)).sort();
}

test('a new colour is judged behind every button, on every ground, and on an opened heading', async () => {
  const body = `<section><button onclick="help.hidden = !help.hidden">Help</button>
      <button onclick="cart.hidden = !cart.hidden">Cart</button></section>
    <p id="help" hidden>Ask us anything</p><p id="cart" hidden>Your cart is empty</p>
    <nav><details id="night"><summary>Night</summary><p>Lamps and candles</p></details>
      <details id="day"><summary>Day</summary><p>Hats and shades</p></details></nav>
    <article><button class="fold" aria-expanded="false"
      onclick="this.ariaExpanded = !(terms.hidden = !terms.hidden)">Terms</button>
      <p id="terms" hidden>Thirty days to return</p></article>`;
  const css = `#cart { color: #767676; background: #fff }
    #night p { background: black } #day p { background: #fffffe } nav p { color: #767676 }
    .fold { background: #fffffd } .fold[aria-expanded=true] { color: #767676 }`;
  expect(await errorsAfter(site(body, css), '#767676', '#fafafa')).toEqual([
    'low-contrast after a click on “Cart”',
    'low-contrast after a click on “Day”',
    'low-contrast after a click on “Terms”',
  ]);
});

test('a variable reaches a style sheet that only a click loads', async () => {
  const body = `<button>Cart</button><script>
    document.querySelector('button').onclick = () => document.body.insertAdjacentHTML(
      'beforeend', '<link rel="stylesheet" href="cart.css"><p class="cart">Your cart is empty</p>');
    </script>`;
  const base = {
    ...site(body, ':root { --ink: #222 }'),
    'cart.css': '.cart { color: var(--ink) }',
  };
  expect(await errorsAfter(base, '#222', '#fafafa')).toEqual([
    'low-contrast after a click on “Cart”',
  ]);
});

test('a menu is not judged under an attribute that the one before has left', async () => {
  const body = `<button aria-expanded="false" aria-controls="themes"
      onclick="document.body.dataset.theme = 'plain'; themes.hidden = !themes.hidden">Themes</button>
    <p id="themes" hidden>Plain</p>
    <button aria-expanded="false" aria-controls="cart" onclick="cart.hidden = !cart.hidden">Cart</button>
    <p id="cart" hidden>Your cart is empty</p>`;
  const css = `#themes { background: black } #themes, #cart { color: #767676 } [data-theme] #cart { color: black }`;
  expect(await errorsAfter(site(body, css), '#767676', '#fafafa')).toEqual([
    'low-contrast after a click on “Cart”',
  ]);
});
