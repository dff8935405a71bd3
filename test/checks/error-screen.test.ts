import { expect, test } from 'vitest';
import { expectRule, inFrame, PROSE, TITLE } from './cases.ts';

const ARTICLE = `<p>${PROSE}</p>`.repeat(5);

test('finds error boundaries and overlays', async () => {
  const messages = await expectRule('error-screen', {
    broken: {
      next: '<h2>Application error: a client-side exception has occurred (see the browser console for more information).</h2>',
      'react router': '<h2>Unexpected Application Error!</h2><h3>x is not a function</h3>',
      boundary:
        '<nav>Shop</nav><main><h1>Something went wrong.</h1><button>Try again</button></main>',
      'boundary in plain text':
        '<nav>Shop</nav><main><p>Oops! Something went wrong</p><button>Try again</button></main>',
      'boundary around a widget': `${ARTICLE}<div class="error-boundary">An error occurred</div>`,
      'alert with a reason':
        '<div role="alert"><p>Something went wrong:</p><pre>x is null</pre></div>',
      vite: `${TITLE}<vite-error-overlay><template shadowrootmode="open"><p>Failed to resolve import</p></template></vite-error-overlay>`,
      'in a frame': inFrame('<pre>Cannot GET /basket</pre>'),
    },
    quiet: {
      'help article': `<h1>Something went wrong</h1>${ARTICLE}`,
      'help on a build message': `<h2>Failed to compile</h2>${ARTICLE}`,
      'list of posts': `<ul><li><a href="/post">Unhandled Runtime Error in Next.js</a></li></ul>`,
      'sample of a trace': `${ARTICLE}<pre>Traceback (most recent call last):</pre>`,
      'hidden alert': `${TITLE}<div role="alert" hidden>Something went wrong</div>`,
      'gallery of alerts': `<h1>Alerts</h1><div role="alert">Your order is saved</div><div role="alert">Something went wrong</div>`,
      '500': '<h1>Internal Server Error</h1>',
    },
  });
  expect(messages['react router']).toBe(
    'The page shows an error screen: “Unexpected Application Error!”',
  );
});
