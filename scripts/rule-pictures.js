// Makes the pictures in docs/checks.md by running the built gate on one small change per rule.
// Usage: npm run build && node scripts/rule-pictures.js [rule...]

import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import sharp from 'sharp';
import { check } from '../dist/index.js';

const PICTURES = fileURLToPath(new URL('../docs/images/checks', import.meta.url));
const MAX_BYTES = 60_000;

const MUG = `<svg xmlns="http://www.w3.org/2000/svg" width="240" height="240">
<rect width="240" height="240" fill="#f1e4d3"/>
<circle cx="165" cy="122" r="28" fill="none" stroke="#2f5d7c" stroke-width="14"/>
<path d="M55 68h110v88a24 24 0 0 1-24 24H79a24 24 0 0 1-24-24z" fill="#2f5d7c"/></svg>`;

const SITE = {
  'index.html': `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Kiln and Co</title>
<link rel="stylesheet" href="site.css">
<header><b>Kiln and Co</b><button class="burger">Menu</button>
<nav><a href="#mugs">Mugs</a><a href="#bowls">Bowls</a><a href="#vases">Vases</a></nav></header>
<main>
<div class="card"><img src="mug.png" alt="Blue mug"><div class="details">
<h1>Morning mug</h1><p class="price">$24</p>
<p class="summary">Thrown by hand, glazed twice and fired overnight in our studio.</p>
<button class="buy">Add to basket</button></div></div>
<div class="glazes"><span>Ocean</span><span>Moss</span><span>Clay</span><span>Chalk</span></div>
<p id="stock"></p>
</main>
<script src="shop.js"></script></html>`,
  'site.css': `body { margin: 0; font: 15px/1.45 Arial, sans-serif; color: #24211d; background: #faf7f2 }
header { display: flex; justify-content: space-between; align-items: center; height: 48px; padding: 0 16px; background: #24384a; color: #fff }
nav a { margin-left: 16px; color: #fff }
main { max-width: 520px; padding: 16px }
h1, p { margin: 0 0 6px }
h1 { font-size: 20px }
button { padding: 7px 14px; border: 0; border-radius: 6px; background: #2f5d7c; color: #fff; font: inherit; white-space: nowrap }
.card { position: relative; display: flex; gap: 14px; padding: 14px; border: 1px solid #8f8472; border-radius: 10px; background: #fff }
.card img { flex: none; width: 84px; height: 84px; border-radius: 8px }
.price { font-weight: bold }
.glazes { display: flex; flex-wrap: wrap; gap: 8px; margin: 14px 0 }
.glazes span { width: 62px; padding: 4px 0; border-radius: 16px; background: #e9dfcf; text-align: center }
@media (max-width: 599px) { nav { display: none } }
@media (min-width: 600px) { .burger { display: none } }
`,
  'shop.js': `const mug = { stock: { count: 12 }, price: 24 };
document.querySelector('.price').textContent = '$' + mug.price * 1;
document.querySelector('#stock').textContent = mug.stock.count + ' in stock, ready to ship';
`,
  'mug.png': await sharp(Buffer.from(MUG)).png().toBuffer(),
};

const replace = (file, from, to) => ({ [file]: SITE[file].replace(from, to) });
const append = (file, text) => ({ [file]: `${SITE[file]}${text}\n` });
const restyle = (css) => append('site.css', css);

const CHANGES = {
  'page-error': replace('shop.js', 'mug.stock.count', 'mug.inventory.count'),
  'console-error': append('shop.js', "console.error('No tax rate for region', 'EU');"),
  'request-failed': replace('index.html', 'shop.js', 'store.js'),
  'broken-image': replace('index.html', 'mug.png', 'mugs.png'),
  'blank-page': restyle('main { opacity: 0 }'),
  'error-screen': append(
    'shop.js',
    "document.querySelector('main').innerHTML = '<h1>Something went wrong</h1><button>Try again</button>';",
  ),
  'page-overflow': restyle('.card { width: 440px }'),
  'text-overflow': restyle('.card { height: 112px; margin-bottom: 48px }'),
  clipped: restyle('.summary { height: 33px; overflow: hidden }'),
  overlap: restyle('.price { position: absolute; top: 19px; left: 200px }'),
  'covered-control': restyle(
    '.card::after { content: ""; position: absolute; inset: 0; background: #2f5d7c14 }',
  ),
  'leaked-placeholder': replace('shop.js', 'mug.price', 'mug.cost'),
  'missing-glyph': restyle('.buy::before { content: "\\10FF00  "; font-family: Icons }'),
  'low-contrast': restyle('.summary { color: #b5ada0 }'),
  'distorted-image': restyle('.card img { height: 150px }'),
  'orphan-wrap': restyle('.glazes span { width: 84px }'),
  'breakpoint-gap': replace('site.css', 'min-width: 600px', 'min-width: 602px'),
  'visual-change': restyle('.buy { background: #a8431f }'),
};

async function write(folder, files) {
  for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
}

async function commitSite(folder) {
  const author = ['-c', 'user.name=Lookgate', '-c', 'user.email=docs@example.com'];
  const env = { GIT_CONFIG_GLOBAL: '/dev/null' };
  const git = (...args) => execa('git', [...author, ...args], { cwd: folder, env });
  await write(folder, SITE);
  await git('init', '--initial-branch=main');
  await git('add', '--all');
  await git('commit', '--message', 'Open the shop');
}

async function makePicture(rule, folder) {
  await write(folder, { ...SITE, ...CHANGES[rule] });
  const report = await check({ cwd: folder, only: ['pages'] });
  const finding = report.findings.find((found) => found.rule === rule && found.status === 'new');
  const image = finding?.views[0]?.image;
  if (!image) throw new Error(`The change for ${rule} gave no such finding with a picture`);

  const png = await sharp(join(folder, '.lookgate/out', image))
    .png({ palette: true, colours: 128, dither: 0, effort: 10 })
    .toBuffer();
  if (png.length > MAX_BYTES) throw new Error(`The picture for ${rule} has ${png.length} bytes`);
  await writeFile(join(PICTURES, `${rule}.png`), png);
  console.log(`${rule}: ${finding.message}`);
}

const asked = process.argv.slice(2);
const folder = await mkdtemp(join(tmpdir(), 'lookgate-pictures-'));
try {
  await mkdir(PICTURES, { recursive: true });
  await commitSite(folder);
  for (const rule of asked.length > 0 ? asked : Object.keys(CHANGES)) {
    await makePicture(rule, folder);
  }
} finally {
  await rm(folder, { recursive: true, force: true });
}
