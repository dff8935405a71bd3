import { append, replaceAll } from '../../lib/edits.js';

const CSS = 'css/sb-admin-2.min.css';

/** The change that is timed. On every page it alters both colours and geometry, and breaks nothing. */
export const restyle = {
  name: 'restyle',
  edits: [
    replaceAll(CSS, '#4e73df', '#3f5fc9'),
    append(
      CSS,
      `.topbar { height: 4.75rem }
      form.user .btn-user { padding-block: .875rem }`,
    ),
  ],
};
