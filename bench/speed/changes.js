import { append, replace, replaceAll } from '../lib/edits.js';

/**
 * For each site: `restyle` alters colours and geometry on every page and breaks nothing, `retouch`
 * is a second push that does so again, and `reword` changes a few words of `page`.
 */
const CHANGES = {
  'sb-admin-2': (css) => ({
    restyle: [
      replaceAll(css, '#4e73df', '#3f5fc9'),
      append(css, '.topbar { height: 4.75rem }\nform.user .btn-user { padding-block: .875rem }'),
    ],
    retouch: [replaceAll(css, '#3f5fc9', '#3a58bd')],
    page: 'cards.html',
    reword: [replace('cards.html', 'Earnings (Annual)</div>', 'Earnings (Yearly)</div>')],
  }),
  gentelella: (css) => ({
    restyle: [replaceAll(css, '#1abb9c', '#12a085'), append(css, '.topbar { height: 58px }')],
    retouch: [replaceAll(css, '#12a085', '#10977d')],
    page: 'faq.html',
    reword: [replace('dist/production/faq.html', 'How can we help?', 'What can we do?')],
  }),
  'gentelella-rtl': (css) => ({
    restyle: [
      append(css, '.left_col, .nav_title, body { background-color: #22354a }'),
      append(css, '.nav_menu { padding-bottom: 2px }'),
    ],
    retouch: [replaceAll(css, '#22354a', '#1f3145')],
    page: 'plain_page.html',
    reword: [replace('public/plain_page.html', '<h2>صفحه ساده</h2>', '<h2>صفحه خالی</h2>')],
  }),
};

export const changesOf = ({ name, stylesheet }) => CHANGES[name](stylesheet);

/** The same three changes for any app, from its main stylesheet and a word of one page. */
export const changesOfApp = ({ stylesheet, source, word }) => ({
  restyle: [append(stylesheet, 'html body { padding-top: 4px; border-top: 4px solid #3f5fc9 }')],
  retouch: [replaceAll(stylesheet, '#3f5fc9', '#3a58bd')],
  reword: [replace(source, word, `${word} again`)],
});
