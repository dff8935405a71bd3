import { expect, test } from 'vitest';
import { everywhere, expectRule, TITLE } from './cases.ts';

test('finds values and templates that leaked into the text', async () => {
  const messages = await expectRule('leaked-placeholder', {
    broken: {
      ...everywhere('<p>Hello, undefined!</p>'),
      price: '<b class="price">$NaN</b>',
      'own element': '<p>Signed in as <b>undefined</b></p>',
      cell: '<table><tr><td>Mug</td><td>undefined</td></tr></table>',
      'full name': '<h2>undefined undefined</h2>',
      'joined to a word': '<h2>Annundefined</h2>',
      unit: '<h3>NaN items in your basket</h3>',
      'long sentence':
        '<h4>Your order of three mugs comes to $NaN and will leave our studio today.</h4>',
      object: '<li>Sold by [object Object]</li>',
      date: '<time>Invalid Date</time>',
      mustache: '<h5>Welcome back, {{ user.name }}</h5>',
      'template literal': `<h6>Total: \${total}</h6>`,
      field: '<input value="undefined">',
      'field hint': '<textarea placeholder="Write to undefined"></textarea>',
      fence: '<div>```html Our mugs are made by hand. ```</div>',
      preamble: '<blockquote>Sure! Here is a description for your mug:</blockquote>',
      'page with highlights': '<section class="highlight"><em>undefined</em></section>',
      'tabular price':
        'Total <strong class="font-mono" style="font-family:monospace">$NaN</strong>',
      'second in a text': '<dd>The value undefined is fine. Total: $undefined</dd>',
    },
    quiet: {
      'inline code': '<p>It gives <code>undefined</code> or <code>NaN</code>.</p>',
      'code block': '<pre>Hello {{name}}\n[object Object]</pre>',
      'highlighted code': '<div class="language-js"><span>undefined</span></div>',
      'code by font':
        '<h1>Usage</h1><div style="font-family:monospace;white-space:pre">let a = <span>undefined</span>;</div>',
      prose: '<p>If the key is missing, the function returns undefined and logs nothing.</p>',
      'prose with emphasis':
        '<p>If the key is missing, the function returns <em>undefined</em> and logs nothing.</p>',
      'prose with a link':
        '<p>Read about <a href="/nan">NaN</a> and the other odd values that arithmetic can give.</p>',
      heading: '<h2>Undefined behaviour</h2><h2>Avoiding undefined behavior in C</h2>',
      'null and undefined': '<h2>null vs undefined</h2><h2>What is NaN?</h2>',
      'union type': '<table><tr><td>string | undefined</td></tr></table>',
      'table of defaults':
        '<table><tr><th>Prop</th><th>Default</th></tr><tr><td>size</td><td>undefined</td></tr></table>',
      quoted: '<p>Never show “undefined” or "[object Object]" to a customer.</p>',
      'template help': '<p>Use {{name}} to insert the name of the customer.</p>',
      'similar words': '<p>NaNoWriMo, naan and Nan</p>',
      hidden: `${TITLE}<p hidden>{{name}}</p><p style="opacity:0">undefined</p><template>{{a}}</template>`,
      editor: '<div contenteditable>Dear {{name}}</div><textarea>Dear {{name}}</textarea>',
    },
  });
  expect(messages.price).toBe('The page shows “NaN” as text, in “$NaN”');
});

test('only warns where somebody may have written it', async () => {
  await expectRule('leaked-placeholder', {
    severity: 'warning',
    broken: { sentence: '<p>The slope is undefined</p>' },
  });
});
