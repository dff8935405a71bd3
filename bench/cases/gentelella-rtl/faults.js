import { addScript, append, create, insertAfter, remove, replace } from '../../lib/edits.js';
import { CSS, html, JS } from './files.js';

export const faults = [
  {
    name: 'plugin-script-removed',
    page: 'plain_page.html',
    rule: 'page-error',
    width: 1280,
    edits: [
      replace(
        html('plain_page'),
        '<script src="../vendors/bootstrap/dist/js/bootstrap.min.js"></script>',
        '',
      ),
    ],
  },
  {
    name: 'invalid-json-is-logged',
    page: 'invoice.html',
    rule: 'console-error',
    width: 1280,
    edits: [
      create('build/js/rates.json', '{ "vat": 9, }'),
      addScript(
        html('invoice'),
        `$.getJSON('../build/js/rates.json').fail((request, status) => {
        console.error('Could not read the tax rates: ' + status);
      });`,
      ),
    ],
  },
  {
    name: 'api-path-typo',
    page: 'contacts.html',
    rule: 'request-failed',
    width: 1280,
    edits: [
      create('public/contacts.json', '[]'),
      addScript(
        html('contacts'),
        `$.getJSON('contact.json', (list) => $('.pagination').toggle(list.length > 9));`,
      ),
    ],
  },
  {
    name: 'image-deleted-while-in-use',
    page: 'e_commerce.html',
    rule: 'broken-image',
    width: 1280,
    edits: [remove('build/images/prod-3.jpg')],
  },
  {
    name: 'unclosed-comment',
    page: 'page_404.html',
    rule: 'blank-page',
    width: 1280,
    edits: [
      replace(
        html('page_404'),
        /<!-- page content -->(.*)<!-- \/page content -->/s,
        '<!-- page content ->$1<!-- /page content -->',
      ),
    ],
  },
  {
    name: 'server-error-saved-as-page',
    page: 'projects.html',
    rule: 'error-screen',
    width: 1280,
    edits: [
      replace(
        html('projects'),
        /<body.*<\/body>/s,
        `<body dir="ltr" style="background:#fff"><h1>Internal Server Error</h1>
      <pre>TypeError: Cannot read properties of null (reading 'projects')
    at render (/app/views/projects.js:12:31)</pre></body>`,
      ),
    ],
  },
  {
    name: 'left-to-right-hiding-trick',
    page: 'plain_page.html',
    rule: 'page-overflow',
    width: 1280,
    edits: [
      insertAfter(
        html('plain_page'),
        '<body class="nav-md">',
        '<a class="skip-link" href="#content">پرش به محتوا</a>',
      ),
      append(CSS, '.skip-link { position: absolute; left: -9999px }'),
    ],
  },
  {
    name: 'panel-width-ignores-the-sidebar',
    page: 'plain_page.html',
    rule: 'page-overflow',
    width: 1050,
    between: true,
    edits: [append(CSS, '@media (min-width: 992px) { .x_panel { min-width: 940px } }')],
  },
  {
    name: 'shorter-plan-header',
    page: 'pricing_tables.html',
    rule: 'text-overflow',
    width: 1280,
    edits: [
      replace(
        CSS,
        '.pricing .title{background:#1abb9c;height:110px;color:#fff',
        '.pricing .title{background:#1abb9c;height:62px;margin-bottom:48px;color:#123',
      ),
    ],
  },
  {
    name: 'narrow-buttons-on-small-laptops',
    page: 'e_commerce.html',
    rule: 'text-overflow',
    width: 1100,
    between: true,
    edits: [
      append(
        CSS,
        '@media (min-width: 992px) and (max-width: 1199px) { .x_content .btn-lg { width: 120px } }',
      ),
    ],
  },
  {
    name: 'shorter-thumbnails',
    page: 'media_gallery.html',
    rule: 'clipped',
    width: 1280,
    edits: [replace(CSS, '.thumbnail{height:190px', '.thumbnail{height:144px')],
  },
  {
    name: 'container-query-caps-the-panel',
    page: 'invoice.html',
    rule: 'clipped',
    width: 580,
    between: true,
    edits: [
      append(
        CSS,
        `.invoice { container-type: inline-size }
      @container (min-width: 420px) and (max-width: 600px) {
        .invoice-col address { max-height: 4.9em; overflow: hidden }
      }`,
      ),
    ],
  },
  {
    name: 'date-pinned-to-the-right',
    page: 'invoice.html',
    rule: 'overlap',
    width: 1280,
    edits: [append(CSS, '.invoice-header small { position: absolute; top: 20px; right: 15px }')],
  },
  {
    name: 'script-pins-the-price',
    page: 'e_commerce.html',
    rule: 'overlap',
    width: 900,
    between: true,
    edits: [
      append(CSS, '.price.pinned { position: absolute; top: 100px; right: 20px }'),
      append(
        JS,
        `$(window).on('load resize', () => {
        const width = $(window).width();
        $('.price').toggleClass('pinned', width > 840 && width < 960);
      });`,
      ),
    ],
  },
  {
    name: 'hidden-form-above-login',
    page: 'login.html',
    rule: 'covered-control',
    width: 1280,
    // This page loads the stylesheet that is not minified.
    edits: [append('build/css/custom.css', '.login_form { z-index: auto }')],
  },
  {
    name: 'sidebar-returns-two-pixels-early',
    page: 'tables.html',
    rule: ['covered-control', 'overlap'],
    width: 990,
    between: true,
    edits: [
      append(
        CSS,
        '@media (min-width: 990px) { .nav-md .container.body .col-md-3.left_col { display: flex; right: 0 } }',
      ),
    ],
  },
  {
    name: 'persian-digits-parsed-as-number',
    page: 'e_commerce.html',
    rule: 'leaked-placeholder',
    width: 1280,
    edits: [
      addScript(
        html('e_commerce'),
        `$('.price-tax').text('به همراه مالیات: ' + Number('۸۰۰۰۰۰') * 1.1 + ' ریال');`,
      ),
    ],
  },
  {
    name: 'model-answer-pasted-whole',
    page: 'plain_page.html',
    rule: 'leaked-placeholder',
    width: 375,
    edits: [
      replace(
        html('plain_page'),
        'افزودن محتوا با این صفحه ...',
        '```html <p>به پنل مدیریت خوش آمدید</p> ```',
      ),
    ],
  },
  {
    name: 'font-reset-reaches-icons',
    page: 'invoice.html',
    rule: 'missing-glyph',
    width: 1280,
    edits: [append(CSS, '.x_content * { font-family: IRANSans, sans-serif }')],
  },
  {
    name: 'paler-body-text',
    page: 'invoice.html',
    rule: 'low-contrast',
    width: 1280,
    edits: [append(CSS, '.invoice .well { color: #b8b8b8 }')],
  },
  {
    name: 'dark-panels-on-large-screens',
    page: 'tables.html',
    rule: 'low-contrast',
    width: 1380,
    between: true,
    severe: true,
    edits: [append(CSS, '@media (min-width: 1360px) { .x_panel { background: #6b7f94 } }')],
  },
  {
    name: 'photo-with-fixed-height',
    page: 'e_commerce.html',
    rule: 'distorted-image',
    width: 375,
    edits: [
      replace(CSS, '.product-image img{width:90%}', '.product-image img{width:90%;height:480px}'),
    ],
  },
  {
    name: 'sixths-rounded-up',
    page: 'index.html',
    rule: 'orphan-wrap',
    width: 1280,
    edits: [
      append(CSS, '@media (min-width: 992px) { .tile_count .tile_stats_count { width: 16.7% } }'),
    ],
  },
  {
    name: 'title-queries-do-not-meet',
    page: 'plain_page.html',
    rule: 'breakpoint-gap',
    width: 600,
    between: true,
    edits: [
      append(
        CSS,
        `.page-title { height: auto }
      .page-title .title_left, .page-title .title_right { width: 100% }
      @media (max-width: 599px), (min-width: 602px) {
        .page-title { height: 65px }
        .page-title .title_left { width: 45% }
        .page-title .title_right { width: 55% }
      }`,
      ),
    ],
  },
  {
    name: 'swatch-recoloured',
    page: 'e_commerce.html',
    rule: 'visual-change',
    width: 768,
    edits: [replace(html('e_commerce'), 'color bg-orange', 'color bg-purple')],
  },
  {
    name: 'payment-logo-dropped',
    page: 'invoice.html',
    rule: 'visual-change',
    width: 1280,
    edits: [replace(html('invoice'), '<img src="../build/images/paypal.png" alt="Paypal">', '')],
  },
];
