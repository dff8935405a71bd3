import { page } from '../support/pages.ts';

export const CONTRACT = '.lookgate/contracts/share.yml';

export const SHARE = `id: share
desc: The share popover opens whole
steps:
  - desc: Open it
    action: { type: click, role: button, name: Share }
    assertions:
      - { id: shows, type: visible, selector: '#popover' }
      - { id: whole, type: clipping, selector: '#popover' }
      - { id: links, type: content, selector: '#popover', minChildren: 3 }
      - { id: mail, type: exists, selector: '#popover a', filter: { text: Mail } }
  - desc: Close it
    action: { type: press, key: Escape }
    assertions:
      - { id: closed, type: absent, selector: '#popover' }
`;

const CSS = `.card { position: relative; height: 110px; width: 240px; padding: 12px; border: 1px solid #888 }
#popover { position: absolute; top: 90px; width: 160px; background: #e0ecff; border: 1px solid #247 }
#popover a { display: block; padding: 8px; line-height: 22px }`;

export function popoverSite(stage: 'crashes' | 'cut' | 'works'): Record<string, string> {
  return {
    'index.html': page(
      '<div class="card"><p>Quarterly report</p><button>Share</button></div><script src="app.js"></script>',
      `${CSS}\n.card { overflow: ${stage === 'cut' ? 'hidden' : 'visible'} }`,
    ),
    'app.js': `const settings = ${stage === 'crashes' ? '{}' : "{ ways: ['Copy link', 'Mail', 'Print'] }"};
document.querySelector('button').addEventListener('click', () => {
  const links = settings.ways.map((way) => '<a href="#">' + way + '</a>').join('');
  document.querySelector('.card').insertAdjacentHTML('beforeend', '<div id="popover">' + links + '</div>');
});
addEventListener('keydown', () => document.querySelector('#popover')?.remove());
`,
  };
}
