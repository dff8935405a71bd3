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

const addToPlainPage = (markup) =>
  replace(html('plain_page'), 'افزودن محتوا با این صفحه ...', markup);

export const harmless = [
  {
    name: 'ellipsis',
    page: 'media_gallery.html',
    edits: [
      append(CSS, '.caption p { overflow: hidden; white-space: nowrap; text-overflow: ellipsis }'),
    ],
  },
  {
    name: 'line-clamp',
    page: 'e_commerce.html',
    edits: [
      append(
        CSS,
        `.prod_title + p {
        display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; overflow: hidden;
      }`,
      ),
    ],
  },
  {
    name: 'table-in-scroll-wrapper',
    page: 'projects.html',
    edits: [
      replace(
        html('projects'),
        /<table class="table table-striped.*?<\/table>/s,
        '<div class="table-responsive">$&</div>',
      ),
    ],
  },
  {
    name: 'sliding-carousel',
    page: 'plain_page.html',
    edits: [
      addToPlainPage(`<div class="slides"><div class="track">
        <p>گزارش‌ها سریع‌تر شدند</p><p>خروجی اکسل اضافه شد</p><p><a href="contacts.html">همکاران را دعوت کنید</a></p>
      </div></div>`),
      append(
        CSS,
        `.slides { overflow: hidden }
      .slides .track { display: flex; transform: translateX(100%) }
      .slides p { flex: 0 0 100%; padding: 24px; color: #fff; background: #34495e }`,
      ),
    ],
  },
  {
    name: 'closed-drawer',
    page: 'plain_page.html',
    edits: [
      insertBefore(
        html('plain_page'),
        '</body>',
        '<aside class="help"><h2>راهنما</h2><a href="index.html">داشبورد</a></aside>',
      ),
      append(
        CSS,
        '.help { position: fixed; top: 0; bottom: 0; left: -280px; width: 280px; padding: 16px; background: #fff }',
      ),
    ],
  },
  {
    name: 'visually-hidden-caption',
    page: 'tables.html',
    edits: [
      insertAfter(
        html('tables'),
        '<table class="table">',
        '<caption class="sr-only">فهرست کاربران با نام، نام خانوادگی و نام کاربری</caption>',
      ),
    ],
  },
  {
    name: 'badge-on-photo',
    page: 'e_commerce.html',
    edits: [
      insertAfter(
        html('e_commerce'),
        '<div class="product-image">',
        '<span class="badge" style="position:absolute;top:90px;right:24px;background:#a00">۲۰٪ تخفیف</span>',
      ),
    ],
  },
  {
    name: 'fixed-header',
    page: 'invoice.html',
    edits: [
      append(
        CSS,
        `.top_nav .nav_menu { position: fixed; top: 0; right: 0; left: 0; z-index: 50; width: auto }
      .top_nav { height: 58px; background: #f7f7f7 }
      @media (min-width: 992px) { .top_nav .nav_menu { right: 230px } }`,
      ),
    ],
  },
  {
    name: 'modal-open-on-load',
    page: 'plain_page.html',
    edits: [
      insertBefore(
        html('plain_page'),
        '</body>',
        `<div id="welcome" class="modal fade" role="dialog"><div class="modal-dialog"><div class="modal-content">
        <div class="modal-body">به نسخه تازه خوش آمدید</div>
        <div class="modal-footer"><button class="btn btn-default" data-dismiss="modal">بستن</button></div>
      </div></div></div>`,
      ),
      addScript(html('plain_page'), `$('#welcome').modal('show');`),
    ],
  },
  {
    name: 'code-sample',
    page: 'plain_page.html',
    edits: [
      addToPlainPage(`<p>مقدار پیش‌فرض <code>undefined</code> است.</p>
      <pre dir="ltr">parseInt(undefined); // NaN
template('{{name}}');</pre>`),
    ],
  },
  {
    name: 'rewording-beside-old-defects',
    page: 'page_404.html',
    edits: [replace(html('page_404'), '<h3>جست و جو</h3>', '<h3>جستجو در سایت</h3>')],
  },
  {
    name: 'inserted-table-row',
    page: 'invoice.html',
    edits: [
      insertAfter(
        html('invoice'),
        '<tbody>',
        '<tr><td>2</td><td>کتاب</td><td>120-334-908</td><td>راهنمای بازی</td><td>۹۰,۰۰۰ ریال</td></tr>',
      ),
    ],
  },
  {
    name: 'content-in-new-wrapper',
    page: 'pricing_tables.html',
    edits: [
      insertAfter(html('pricing_tables'), '<!-- page content -->', '<main>'),
      insertBefore(html('pricing_tables'), '<!-- /page content -->', '</main>'),
    ],
  },
  {
    name: 'class-renamed',
    page: 'contacts.html',
    edits: [
      replaceAll(html('contacts'), 'profile_view', 'contact-card'),
      replaceAll(CSS, '.profile_view', '.contact-card'),
    ],
  },
  {
    name: 'sections-swapped',
    page: 'invoice.html',
    edits: [
      replace(
        html('invoice'),
        /(<!-- info row -->.*?)(<!-- Table row -->.*?<!-- \/\.row -->)/s,
        '$2$1',
      ),
    ],
  },
  {
    name: 'page-copied',
    page: 'page_410.html',
    copyOf: 'page_404.html',
    edits: [
      copy(html('page_404'), html('page_410')),
      replace(html('page_410'), '>404</h1>', '>410</h1>'),
    ],
  },
  {
    name: 'image-renamed',
    page: 'e_commerce.html',
    edits: [
      move('build/images/prod-1.jpg', 'build/images/boots.jpg'),
      replaceAll(html('e_commerce'), 'prod-1.jpg', 'boots.jpg'),
    ],
  },
  {
    name: 'random-tip-and-date',
    page: 'plain_page.html',
    edits: [
      addScript(
        html('plain_page'),
        `const tips = ['رمز خود را عوض کنید', 'از داده‌ها پشتیبان بگیرید', 'گزارش‌ها را ببینید'];
      const tip = tips[Math.floor(Math.random() * tips.length)];
      $('.x_content').text(tip + '، ' + new Date().toLocaleString('fa-IR'));`,
      ),
    ],
  },
];
