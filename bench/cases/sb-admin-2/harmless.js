import {
  addScript,
  append,
  copy,
  insertAfter,
  insertBefore,
  move,
  replace,
  replaceAll,
} from '../../lib/edits.js';

const CSS = 'css/sb-admin-2.min.css';

const addToBlankPage = (markup) => insertAfter('blank.html', 'Blank Page</h1>', markup);

export const harmless = [
  {
    name: 'ellipsis',
    page: 'cards.html',
    edits: [
      replace(
        'cards.html',
        'text-primary">Basic Card Example',
        'text-primary text-truncate">Basic Card Example with a title far too long for one line of any card',
      ),
    ],
  },
  {
    name: 'wide-table-in-scroll-wrapper',
    page: 'tables.html',
    edits: [append(CSS, '#dataTable { min-width: 1100px; white-space: nowrap }')],
  },
  {
    name: 'carousel',
    page: 'blank.html',
    edits: [
      addToBlankPage(`<div class="carousel slide bg-dark text-white" data-ride="carousel" data-interval="1000">
        <div class="carousel-inner">
          <div class="carousel-item active p-4">Reports are faster</div>
          <div class="carousel-item p-4">Exports are here</div>
          <div class="carousel-item p-4">Invite your team</div>
        </div>
      </div>`),
    ],
  },
  {
    name: 'closed-drawer',
    page: 'blank.html',
    edits: [
      insertBefore(
        'blank.html',
        '</body>',
        `<aside class="help-drawer">
        <h2 class="h5">Help</h2><p>Ask us anything.</p><a href="index.html">Dashboard</a>
      </aside>`,
      ),
      append(
        CSS,
        `.help-drawer {
        position: fixed; top: 0; right: 0; bottom: 0; width: 18rem; padding: 1rem;
        background: #fff; transform: translateX(100%);
      }`,
      ),
    ],
  },
  {
    name: 'visually-hidden-labels',
    page: 'login.html',
    edits: [
      insertAfter(
        'login.html',
        '<form class="user">',
        '<label class="sr-only" for="exampleInputEmail">The email address that you registered with</label>',
      ),
      insertBefore(
        'login.html',
        '<div class="container">',
        '<a class="sr-only sr-only-focusable" href="#exampleInputEmail">Skip to the form</a>',
      ),
    ],
  },
  {
    name: 'badge-on-icon',
    page: 'blank.html',
    edits: [
      addToBlankPage(`<a href="#" class="position-relative d-inline-block" aria-label="Cart">
        <i class="fas fa-shopping-cart fa-2x"></i>
        <span class="badge badge-danger badge-pill position-absolute" style="top: -6px; right: -8px">12</span>
      </a>`),
    ],
  },
  {
    name: 'sticky-header',
    page: 'tables.html',
    edits: [
      replace('tables.html', 'static-top', 'sticky-top'),
      append(CSS, '#wrapper #content-wrapper { min-width: 0; overflow-x: clip }'),
    ],
  },
  {
    name: 'modal-open-on-load',
    page: 'cards.html',
    edits: [addScript('cards.html', `$('#logoutModal').modal('show');`)],
  },
  {
    name: 'code-sample',
    page: 'blank.html',
    edits: [
      addToBlankPage(`<p>A missing cell is <code>undefined</code>, and its sum is <code>NaN</code>.</p>
      <pre class="bg-white p-3"><code>String(row); // [object Object]
render('Hello {{name}}', { name: undefined });</code></pre>`),
    ],
  },
  {
    name: 'rewording-beside-old-defects',
    page: 'utilities-color.html',
    edits: [
      replace('utilities-color.html', 'Custom Text Color Utilities', 'Text Colors'),
      replace('utilities-color.html', '>.text-gray-100<', '>.text-gray-100 (light)<'),
    ],
  },
  {
    name: 'inserted-table-row',
    page: 'tables.html',
    edits: [
      insertAfter(
        'tables.html',
        '<tbody>',
        '<tr><td>Aaron Abbot</td><td>Accountant</td><td>London</td><td>29</td><td>2020/02/03</td><td>$98,000</td></tr>',
      ),
    ],
  },
  {
    name: 'content-in-new-wrapper',
    page: 'utilities-color.html',
    edits: [
      insertAfter(
        'utilities-color.html',
        '<!-- Begin Page Content -->',
        '<main><div class="page">',
      ),
      insertBefore('utilities-color.html', '<!-- /.container-fluid -->', '</div></main>'),
    ],
  },
  {
    name: 'class-renamed',
    page: 'utilities-color.html',
    edits: [
      replaceAll('utilities-color.html', 'class="text-gray-', 'class="ink-'),
      replace(CSS, /\.text-gray-(\d00)\{/g, '.ink-$1,$&'),
    ],
  },
  {
    name: 'page-copied',
    page: 'team.html',
    copyOf: 'cards.html',
    edits: [copy('cards.html', 'team.html'), replace('team.html', '>Cards</h1>', '>Team</h1>')],
  },
  {
    name: 'script-renamed',
    page: 'charts.html',
    edits: [
      move('js/demo/chart-bar-demo.js', 'js/demo/revenue-chart.js'),
      replaceAll('charts.html', 'chart-bar-demo.js', 'revenue-chart.js'),
    ],
  },
  {
    name: 'analytics-snippet',
    page: 'index.html',
    edits: [
      insertBefore(
        'index.html',
        '</head>',
        `<script async src="https://www.googletagmanager.com/gtag/js?id=G-EXAMPLE"></script>
      <script>
        window.dataLayer = window.dataLayer || [];
        function gtag() { dataLayer.push(arguments); }
        gtag('config', 'G-EXAMPLE');
      </script>`,
      ),
    ],
  },
  {
    name: 'random-chart-data',
    page: 'charts.html',
    edits: [
      replace(
        'js/demo/chart-pie-demo.js',
        '[55, 30, 15]',
        '[55, 30, 15].map((n) => n + Math.round(Math.random() * 20))',
      ),
    ],
  },
  {
    name: 'endless-spinner',
    page: 'blank.html',
    edits: [
      addToBlankPage(`<p><span class="spinner-border spinner-border-sm"></span> Syncing</p>
      <div class="progress">
        <div class="progress-bar progress-bar-striped progress-bar-animated w-75"></div>
      </div>`),
    ],
  },
  {
    name: 'handled-errors',
    page: 'login.html',
    edits: [
      addScript(
        'login.html',
        `let preferences;
      try {
        preferences = JSON.parse(localStorage.preferences);
      } catch {
        preferences = {};
      }
      Promise.reject(new Error('No saved login')).catch(() => console.warn('Starting signed out'));`,
      ),
    ],
  },
];
