import {
  addScript,
  append,
  insertAfter,
  insertBefore,
  move,
  replace,
  replaceAll,
} from '../../lib/edits.js';

const CSS = 'css/sb-admin-2.min.css';
const JS = 'js/sb-admin-2.min.js';

export const faults = [
  {
    name: 'deferred-jquery',
    page: 'login.html',
    rule: 'page-error',
    width: 1280,
    edits: [
      replace('login.html', '<script src="vendor/jquery/', '<script defer src="vendor/jquery/'),
    ],
  },
  {
    name: 'typo-in-timer',
    page: 'blank.html',
    rule: 'page-error',
    width: 1280,
    edits: [append(JS, `setTimeout(() => $('.badge-counter').fadeout(), 1500);`)],
  },
  {
    name: 'saved-state-is-not-json',
    page: 'tables.html',
    rule: 'console-error',
    width: 1280,
    edits: [
      append(
        'js/demo/datatables-demo.js',
        `try {
        const saved = JSON.parse(localStorage.tableState);
        $(() => $('#dataTable').DataTable().order(saved.order).draw());
      } catch (error) {
        console.error('Could not restore the table', error);
      }`,
      ),
    ],
  },
  {
    name: 'stylesheet-path-typo',
    page: 'tables.html',
    rule: 'request-failed',
    width: 1280,
    edits: [
      replace('tables.html', 'dataTables.bootstrap4.min.css', 'dataTables.bootstrap5.min.css'),
    ],
  },
  {
    name: 'illustration-renamed',
    page: 'index.html',
    rule: 'broken-image',
    width: 1280,
    edits: [move('img/undraw_posting_photo.svg', 'img/posting-photo.svg')],
  },
  {
    name: 'unclosed-title',
    page: 'forgot-password.html',
    rule: 'blank-page',
    width: 1280,
    edits: [replace('forgot-password.html', '</title>', '<title>')],
  },
  {
    name: 'caught-crash-replaces-app',
    page: 'cards.html',
    rule: 'error-screen',
    width: 1280,
    edits: [
      append(
        JS,
        `try {
        $('#userDropdown span').text(window.session.user.name);
      } catch (error) {
        $('#wrapper').html('<div class="m-5"><h1>Something went wrong</h1><pre></pre></div>');
        $('#wrapper pre').text(error.stack);
      }`,
      ),
    ],
  },
  {
    name: 'table-wrapper-removed',
    page: 'tables.html',
    rule: ['page-overflow', 'clipped'],
    width: 375,
    edits: [replace('tables.html', '<div class="table-responsive">', '<div>')],
  },
  {
    name: 'desktop-width-starts-too-early',
    page: 'register.html',
    rule: 'page-overflow',
    width: 850,
    between: true,
    edits: [append(CSS, '@media (min-width: 800px) { .card.o-hidden { min-width: 900px } }')],
  },
  {
    name: 'long-label-without-wrapping',
    page: 'login.html',
    rule: 'text-overflow',
    width: 375,
    edits: [
      replace('login.html', 'Login with Google', 'Login with your Google Workspace account'),
      append(CSS, 'form.user .btn-user { white-space: nowrap }'),
    ],
  },
  {
    name: 'four-columns-too-early',
    page: 'cards.html',
    rule: 'text-overflow',
    width: 1000,
    between: true,
    edits: [
      replaceAll('cards.html', 'col-xl-3 col-md-6', 'col-lg-3 col-md-6'),
      replace(
        'cards.html',
        'h5 mb-0 font-weight-bold text-gray-800">$215,000',
        'h3 mb-0 text-nowrap font-weight-bold text-gray-800">$1,215,000.00',
      ),
    ],
  },
  {
    name: 'container-query-stops-wrapping',
    page: 'cards.html',
    rule: ['text-overflow', 'page-overflow'],
    width: 940,
    between: true,
    edits: [
      append(
        CSS,
        `.card { container-type: inline-size }
      @container (min-width: 600px) { .card-body { white-space: nowrap } }`,
      ),
    ],
  },
  {
    name: 'card-with-max-height',
    page: 'login.html',
    rule: 'clipped',
    width: 1280,
    edits: [append(CSS, '.card.o-hidden { max-height: 25rem }')],
  },
  {
    name: 'split-buttons-capped-on-tablets',
    page: 'buttons.html',
    rule: 'clipped',
    width: 660,
    between: true,
    edits: [
      append(
        CSS,
        `@media (min-width: 576px) and (max-width: 767.98px) {
        .btn-icon-split { max-width: 8rem; justify-content: flex-start; white-space: nowrap }
      }`,
      ),
    ],
  },
  {
    name: 'height-in-place-of-line-height',
    page: '404.html',
    rule: 'overlap',
    width: 1280,
    edits: [append(CSS, '.error { height: 3rem }')],
  },
  {
    name: 'script-pins-button-to-wrong-side',
    page: 'index.html',
    rule: 'overlap',
    width: 1000,
    between: true,
    edits: [
      append(CSS, '.compact h1 + .btn { position: absolute; margin-left: 3rem }'),
      append(
        JS,
        `function updateDensity() {
        document.body.classList.toggle('compact', innerWidth > 940 && innerWidth < 1060);
      }
      addEventListener('resize', updateDensity);
      updateDensity();`,
      ),
    ],
  },
  {
    name: 'photo-tint-covers-form',
    page: 'login.html',
    rule: 'covered-control',
    width: 1280,
    edits: [
      append(
        CSS,
        `.bg-login-image { position: static }
      .bg-login-image::after {
        content: ''; position: absolute; inset: 0; z-index: 1; background: rgba(78, 115, 223, .1);
      }`,
      ),
    ],
  },
  {
    name: 'banner-between-two-queries',
    page: 'blank.html',
    rule: ['covered-control', 'overlap'],
    width: 600,
    between: true,
    edits: [
      insertAfter(
        'blank.html',
        '<div id="content">',
        '<div class="trial-banner">Your trial ends in 3 days</div>',
      ),
      append(
        CSS,
        `.trial-banner {
        position: fixed; top: 0; left: 0; right: 0; z-index: 1030;
        padding: 1.5rem; color: #000; background: #f6c23e;
      }
      @media (max-width: 598px) { .trial-banner { display: none } }
      @media (min-width: 601px) { .trial-banner { position: static } }`,
      ),
    ],
  },
  {
    name: 'renamed-user-field',
    page: 'blank.html',
    rule: 'leaked-placeholder',
    width: 1280,
    edits: [
      addScript(
        'blank.html',
        `const user = { firstName: 'Douglas', lastName: 'McGee' };
      $('#userDropdown span').text(user.firstName + ' ' + user.surname);`,
      ),
    ],
  },
  {
    name: 'template-tag-in-heading',
    page: 'login.html',
    rule: 'leaked-placeholder',
    width: 375,
    edits: [replace('login.html', 'Welcome Back!', 'Welcome Back, {{ user.firstName }}!')],
  },
  {
    name: 'icon-without-its-font',
    page: 'forgot-password.html',
    rule: 'missing-glyph',
    width: 1280,
    edits: [
      replace('forgot-password.html', 'btn-user btn-block', 'btn-user btn-block btn-send'),
      append(
        CSS,
        String.raw`.btn-send::before { content: '\f1d8'; font-family: FontAwesome5, sans-serif }`,
      ),
    ],
  },
  {
    name: 'grey-scale-reversed',
    page: 'register.html',
    rule: 'low-contrast',
    width: 1280,
    severe: true,
    edits: [replace('register.html', 'text-gray-900', 'text-gray-200')],
  },
  {
    name: 'light-sidebar-keeps-white-text',
    page: 'blank.html',
    rule: 'low-contrast',
    width: 620,
    between: true,
    severe: true,
    edits: [
      append(
        CSS,
        '@media (min-width: 480px) and (max-width: 767px) { .sidebar { background: #eaecf4 } }',
      ),
    ],
  },
  {
    name: 'gap-added-to-percentage-columns',
    page: 'cards.html',
    rule: 'orphan-wrap',
    width: 1280,
    edits: [
      append(
        CSS,
        '@media (min-width: 1200px) { .container-fluid > .row:nth-child(2) { column-gap: .5rem } }',
      ),
    ],
  },
  {
    name: 'search-queries-do-not-meet',
    page: 'blank.html',
    rule: 'breakpoint-gap',
    width: 900,
    between: true,
    edits: [
      append(
        CSS,
        `.topbar { flex-direction: column; height: auto }
      @media (max-width: 899px) { .topbar { flex-direction: row; height: 4.375rem } }
      @media (min-width: 902px) { .topbar { flex-direction: row; height: 4.375rem } }`,
      ),
    ],
  },
  {
    name: 'one-swatch-recoloured',
    page: 'utilities-color.html',
    rule: 'visual-change',
    width: 1280,
    edits: [
      replace(
        'utilities-color.html',
        'bg-gradient-info text-white',
        'bg-gradient-success text-white',
      ),
    ],
  },
  {
    name: 'stray-line-break',
    page: 'register.html',
    rule: 'visual-change',
    width: 375,
    edits: [insertBefore('register.html', '<form class="user">', '<br>')],
  },
];
