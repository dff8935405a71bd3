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
import { CSS, html } from './files.js';

const addToPlainPage = (markup) => insertBefore(html('plain_page'), '<div class="card">', markup);

export const harmless = [
  {
    name: 'line-clamp',
    page: 'projects.html',
    edits: [
      append(
        CSS,
        `.project-card .desc {
        display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden;
      }`,
      ),
    ],
  },
  {
    name: 'plans-in-scroll-snap-carousel',
    page: 'pricing_tables.html',
    edits: [
      append(
        CSS,
        `.row.col-3 { display: flex; overflow-x: auto; padding-top: 12px; scroll-snap-type: x mandatory }
      .pricing-tier { flex: 0 0 85%; scroll-snap-align: start }`,
      ),
    ],
  },
  {
    name: 'list-in-inner-scroller',
    page: 'contacts.html',
    edits: [append(CSS, '#contacts-grid { max-height: 400px; overflow-y: auto }')],
  },
  {
    name: 'closed-drawer',
    page: 'pricing_tables.html',
    edits: [
      insertBefore(
        html('pricing_tables'),
        '</body>',
        `<div class="drawer-backdrop"></div>
      <aside class="drawer">
        <div class="drawer-header"><div class="drawer-title">Compare plans</div></div>
        <div class="drawer-body">Every plan has the core dashboards.</div>
        <div class="drawer-footer"><button class="btn btn-outline">Close</button></div>
      </aside>`,
      ),
    ],
  },
  {
    name: 'transparent-tooltip',
    page: 'login.html',
    edits: [
      insertAfter(
        html('login'),
        '<div class="auth-actions">',
        '<span class="tip">We keep you signed in for 30 days</span>',
      ),
      append(
        CSS,
        `.auth-actions { position: relative }
      .tip { position: absolute; top: 0; padding: 4px; color: #fff; background: #000; opacity: 0; pointer-events: none }
      .auth-actions:hover .tip { opacity: 1 }`,
      ),
    ],
  },
  {
    name: 'text-on-photo',
    page: 'plain_page.html',
    edits: [
      addToPlainPage(`<figure style="position:relative;margin-bottom:16px">
        <img src="../images/cropper.jpg" alt="" style="display:block;width:100%;height:200px;object-fit:cover">
        <figcaption style="position:absolute;inset:auto 0 0;padding:32px 16px 12px;color:#fff;background:linear-gradient(#0000,#000c 45%)">Our spring collection</figcaption>
      </figure>`),
    ],
  },
  {
    name: 'gradient-text',
    page: 'login.html',
    edits: [
      append(
        CSS,
        `.auth-title {
        color: transparent; background: linear-gradient(90deg, #0b7a64, #066fd1); background-clip: text;
      }`,
      ),
    ],
  },
  {
    name: 'native-modal',
    page: 'contacts.html',
    edits: [
      insertBefore(
        html('contacts'),
        '</body>',
        `<dialog id="news" style="margin:auto;padding:24px">
        <p>Contacts can now be imported.</p>
        <form method="dialog"><button class="btn btn-outline">Got it</button></form>
      </dialog>`,
      ),
      addScript(html('contacts'), `document.getElementById('news').showModal();`),
    ],
  },
  {
    name: 'closed-details',
    page: 'plain_page.html',
    edits: [
      addToPlainPage(`<details style="margin-bottom:16px">
        <summary>What is this page for?</summary>
        <p>It is the starting point of a new screen. <a href="faq.html">Read more</a></p>
      </details>`),
    ],
  },
  {
    name: 'web-component-with-slot',
    page: 'plain_page.html',
    edits: [
      addToPlainPage(`<info-note><template shadowrootmode="open">
        <p style="padding:12px;border:1px solid;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"><slot></slot></p>
      </template>Maintenance is planned for Sunday night, and should take under an hour.</info-note>`),
    ],
  },
  {
    name: 'rewording-beside-old-defects',
    page: 'landing.html',
    edits: [replace(html('landing'), 'Fresh design system. Real', 'A new design system. Real')],
  },
  {
    name: 'inserted-card',
    page: 'contacts.html',
    edits: [
      replace(
        'dist/js/contacts-De0hi9Ja.js',
        '[["Aigars',
        '[["Ada Okafor","AO","blue","Engineer","12","4","1"],["Aigars',
      ),
    ],
  },
  {
    name: 'sections-swapped',
    page: 'landing.html',
    edits: [
      replace(
        html('landing'),
        /(<!-- Testimonials -->.*?)(<!-- FAQ -->.*?)(<!-- CTA band -->)/s,
        '$2$1$3',
      ),
    ],
  },
  {
    name: 'class-renamed',
    page: 'index.html',
    edits: [replaceAll(html('index'), 'stat-', 'metric-'), replaceAll(CSS, '.stat-', '.metric-')],
  },
  {
    name: 'page-renamed',
    page: 'home.html',
    renamedFrom: 'landing.html',
    edits: [move(html('landing'), html('home'))],
  },
  {
    name: 'page-copied',
    page: 'quote.html',
    copyOf: 'invoice.html',
    edits: [
      copy(html('invoice'), html('quote')),
      replace(html('quote'), '<h2>Invoice</h2>', '<h2>Quote</h2>'),
    ],
  },
  {
    name: 'clock-and-request-id',
    page: 'page_404.html',
    edits: [
      insertBefore(
        html('page_404'),
        '<div class="error-actions">',
        '<p id="trace" class="error-message"></p>',
      ),
      addScript(
        html('page_404'),
        `setInterval(() => {
        const id = crypto.randomUUID().slice(0, 8);
        document.getElementById('trace').textContent = id + ' at ' + new Date().toLocaleTimeString();
      }, 250);`,
      ),
    ],
  },
  {
    name: 'endless-ticker',
    page: 'plain_page.html',
    edits: [
      addToPlainPage(
        '<div class="ticker"><p>New: dark mode, twenty charts, a kanban board, a file manager and a calendar</p></div>',
      ),
      append(
        CSS,
        `.ticker { margin-bottom: 16px; overflow: hidden; white-space: nowrap }
      .ticker p { width: max-content; animation: ticker 12s linear infinite }
      @keyframes ticker { to { transform: translateX(-100%) } }`,
      ),
    ],
  },
  {
    name: 'outside-request-with-fallback',
    page: 'pricing_tables.html',
    edits: [
      addScript(
        html('pricing_tables'),
        `fetch('https://rates.example/usd.json')
        .then((response) => response.json())
        .catch(() => ({ usd: 1 }));`,
      ),
    ],
  },
];
