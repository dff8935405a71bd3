import { expect, test } from 'vitest';
import { everywhere, expectRule } from './cases.ts';

const links = (count: number, style = 'width:90px') =>
  ['Shop', 'Story', 'Stores', 'Contact', 'Press', 'Jobs', 'Help']
    .slice(0, count)
    .map((text) => `<a href="/" style="${style}">${text}</a>`)
    .join('');
const row = (items: string) => `<nav style="display:flex;flex-wrap:wrap">${items}</nav>`;

test('finds the last item of a row alone on a new line', async () => {
  const messages = await expectRule('orphan-wrap', {
    severity: 'warning',
    broken: {
      ...everywhere(row(links(4))),
      floats: `<div class="tabs">${links(4, 'float:left;width:90px')}</div>`,
      'inline blocks': `<div>${links(4, 'display:inline-block;width:90px')}</div>`,
      'fitted grid': `<div style="display:grid;grid-template-columns:repeat(auto-fit,minmax(100px,1fr))">${links(4, '')}</div>`,
    },
    quiet: {
      'one line': row(links(3)),
      'two and two': row(links(4, 'width:150px')),
      'two on the last line': row(links(5)),
      'many lines': row(links(7)),
      'two and one': row(links(3, 'width:150px')),
      'given its own line': row(`${links(3)}<input style="flex:1 0 90%">`),
      column: `<nav style="display:flex;flex-direction:column">${links(4)}</nav>`,
      sentence: `<p>See ${links(4, 'display:inline-block;width:90px')}</p>`,
      'after a line break': `<div>${links(3, 'display:inline-block')}<br><button>Send</button></div>`,
    },
  });
  expect(messages.floats).toBe('The “Contact” link wraps alone onto a new line, below a row of 3');
});
