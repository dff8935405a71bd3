import { addScript, append, insertAfter, insertBefore, move, replace } from '../../lib/edits.js';
import { CSS, html } from './files.js';

const CONTACTS_JS = 'dist/js/contacts-De0hi9Ja.js';
const PROJECTS_JS = 'dist/js/projects-Bg2eomVD.js';

export const faults = [
  {
    name: 'id-renamed-in-markup-only',
    page: 'contacts.html',
    rule: 'page-error',
    width: 1280,
    edits: [replace(html('contacts'), 'id="contacts-grid"', 'id="contact-list"')],
  },
  {
    name: 'bad-locale-tag-is-logged',
    page: 'pricing_tables.html',
    rule: 'console-error',
    width: 1280,
    edits: [
      addScript(
        html('pricing_tables'),
        `Promise.resolve()
        .then(() => new Intl.NumberFormat('en_US', { style: 'currency', currency: 'USD' }))
        .catch((error) => console.error('Could not localise the prices:', error.message));`,
      ),
    ],
  },
  {
    name: 'stale-chunk-name',
    page: 'media_gallery.html',
    rule: 'request-failed',
    width: 1280,
    edits: [move('dist/js/media_gallery-B6uBKp7c.js', 'dist/js/media_gallery-Cq81xZta.js')],
  },
  {
    name: 'lazy-image-with-wrong-extension',
    page: 'landing.html',
    rule: 'broken-image',
    width: 1280,
    edits: [
      insertBefore(
        html('landing'),
        '<!-- CTA band -->',
        '<p style="text-align:center"><img loading="lazy" src="../images/inbox.jpg" width="256" height="256" alt="The inbox"></p>',
      ),
    ],
  },
  {
    name: 'fade-in-never-starts',
    page: 'login.html',
    rule: 'blank-page',
    width: 1280,
    edits: [
      append(
        CSS,
        `.auth-page { opacity: 0; transition: opacity .2s }
      .is-ready .auth-page { opacity: 1 }`,
      ),
      addScript(html('login'), `document.body.classList.add('ready');`),
    ],
  },
  {
    name: 'error-boundary',
    page: 'projects.html',
    rule: 'error-screen',
    width: 1280,
    edits: [
      append(
        PROJECTS_JS,
        `try {
        document.title = window.workspace.name;
      } catch {
        document.body.innerHTML = '<div class="error-page"><h2>Application error: a client-side ' +
          'exception has occurred (see the browser console for more information).</h2></div>';
      }`,
      ),
    ],
  },
  {
    name: 'width-in-place-of-max-width',
    page: 'coming_soon.html',
    rule: 'page-overflow',
    width: 375,
    edits: [replace(html('coming_soon'), 'style="max-width:560px"', 'style="min-width:560px"')],
  },
  {
    name: 'more-links-in-the-header',
    page: 'landing.html',
    rule: 'page-overflow',
    width: 950,
    between: true,
    edits: [
      insertAfter(
        html('landing'),
        '<a href="#faq">FAQ</a>',
        '<a href="faq.html">Documentation</a><a href="#features">Integrations</a><a href="#showcase">Changelog</a>',
      ),
    ],
  },
  {
    name: 'columns-ignore-the-sidebar',
    page: 'pricing_tables.html',
    rule: 'page-overflow',
    width: 1000,
    between: true,
    edits: [
      append(
        CSS,
        '@media (min-width: 921px) { .col-3 { grid-template-columns: repeat(3, minmax(290px, 1fr)) } }',
      ),
    ],
  },
  {
    name: 'longer-label-in-fixed-button',
    page: 'contacts.html',
    rule: 'text-overflow',
    width: 1280,
    edits: [
      replace(CONTACTS_JS, '>Message</button>', '>Send a message</button>'),
      append(
        CSS,
        `.contact-card .btn { width: 64px }
      .contact-card .btn + .btn { margin-left: 48px }`,
      ),
    ],
  },
  {
    name: 'price-too-large-for-three-columns',
    page: 'pricing_tables.html',
    rule: ['text-overflow', 'overlap'],
    width: 940,
    between: true,
    edits: [
      replace(
        html('pricing_tables'),
        '<span class="price">$0</span>',
        '<span class="price">$1,499.00</span>',
      ),
      append(CSS, '@media (min-width: 921px) { .pricing-tier .price { font-size: 50px } }'),
    ],
  },
  {
    name: 'equal-card-heights',
    page: 'projects.html',
    rule: 'clipped',
    width: 1280,
    edits: [append(CSS, '.project-card { height: 168px; overflow: hidden }')],
  },
  {
    name: 'container-query-cuts-cards',
    page: 'contacts.html',
    rule: 'clipped',
    width: 1150,
    between: true,
    edits: [
      append(
        CSS,
        `#contacts-grid { container-type: inline-size }
      @container (min-width: 780px) and (max-width: 900px) {
        .contact-card { max-height: 200px; overflow: hidden }
      }`,
      ),
    ],
  },
  {
    name: 'line-height-in-pixels',
    page: 'page_404.html',
    rule: 'overlap',
    width: 1280,
    edits: [append(CSS, '.error-title { line-height: 1.2px; margin-bottom: -8px }')],
  },
  {
    name: 'centred-search-meets-the-icons',
    page: 'plain_page.html',
    rule: ['overlap', 'covered-control'],
    width: 820,
    between: true,
    edits: [
      append(
        CSS,
        '.topbar .search-box { position: absolute; left: 50%; width: 400px; margin-left: -200px }',
      ),
    ],
  },
  {
    name: 'closed-backdrop-takes-clicks',
    page: 'pricing_tables.html',
    rule: 'covered-control',
    width: 1280,
    edits: [
      insertBefore(html('pricing_tables'), '</body>', '<div class="drawer-backdrop"></div>'),
      replace(CSS, 'z-index:250;opacity:0;pointer-events:none;', 'z-index:250;opacity:0;'),
    ],
  },
  {
    name: 'script-and-styles-disagree-on-tablet',
    page: 'invoice.html',
    rule: ['covered-control', 'overlap'],
    width: 860,
    between: true,
    edits: [
      addScript(
        html('invoice'),
        `const phone = matchMedia('(max-width: 900px)');
      function makeRoom() {
        document.querySelector('.main').style.marginInlineStart = phone.matches ? '0' : '';
      }
      phone.addEventListener('change', makeRoom);
      makeRoom();`,
      ),
    ],
  },
  {
    name: 'launch-date-in-local-format',
    page: 'coming_soon.html',
    rule: 'leaked-placeholder',
    width: 1280,
    edits: [replace('dist/js/coming_soon-C8L3zuB_.js', 'Date.now()+12096e5', '"31/12/2040"')],
  },
  {
    name: 'client-became-an-object',
    page: 'projects.html',
    rule: 'leaked-placeholder',
    width: 375,
    edits: [replace(PROJECTS_JS, '"Globex Inc"', '{id:7,name:"Globex Inc"}')],
  },
  {
    name: 'icon-pasted-from-design-tool',
    page: 'login.html',
    rule: 'missing-glyph',
    width: 1280,
    edits: [replace(html('login'), '>Welcome back<', '>&#x1003A1; Welcome back<')],
  },
  {
    name: 'hero-darkened-but-not-its-text',
    page: 'faq.html',
    rule: 'low-contrast',
    width: 1280,
    severe: true,
    edits: [append(CSS, '.faq-hero { background: linear-gradient(135deg, #1a2332, #243447) }')],
  },
  {
    name: 'photo-in-square-box',
    page: 'login.html',
    rule: 'distorted-image',
    width: 1280,
    edits: [
      insertBefore(
        html('login'),
        '<div class="auth-title">',
        '<img src="../images/cropper.jpg" width="160" height="160" alt="Our office">',
      ),
    ],
  },
  {
    name: 'tablet-banner-with-fixed-height',
    page: 'coming_soon.html',
    rule: 'distorted-image',
    width: 620,
    between: true,
    edits: [
      insertBefore(
        html('coming_soon'),
        '<div class="error-title">',
        '<img class="teaser" src="../images/cropper.jpg" alt="A preview">',
      ),
      append(
        CSS,
        `.teaser { width: 100% }
      @media (min-width: 481px) and (max-width: 700px) { .teaser { height: 120px } }`,
      ),
    ],
  },
  {
    name: 'grid-turned-to-flex',
    page: 'coming_soon.html',
    rule: 'orphan-wrap',
    width: 340,
    between: true,
    edits: [
      append(
        CSS,
        `.countdown { display: flex; flex-wrap: wrap }
      .countdown-cell { flex: 1 0 74px; max-width: 134px }`,
      ),
    ],
  },
  {
    name: 'column-queries-do-not-meet',
    page: 'pricing_tables.html',
    rule: 'breakpoint-gap',
    width: 921,
    between: true,
    edits: [
      append(
        CSS,
        `.col-3 { grid-template-columns: minmax(0, 1fr) }
      @media (min-width: 769px) and (max-width: 920px) { .col-3 { grid-template-columns: repeat(2, minmax(0, 1fr)) } }
      @media (min-width: 923px) { .col-3 { grid-template-columns: repeat(3, minmax(0, 1fr)) } }`,
      ),
    ],
  },
  {
    name: 'status-colour-changed',
    page: 'tables.html',
    rule: 'visual-change',
    width: 1280,
    edits: [replace(CSS, '.status-green{color:var(--green)}', '.status-green{color:var(--blue)}')],
  },
];
