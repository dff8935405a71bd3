import { expect, test } from 'vitest';
import { checkChange, page, scanFiles, summary } from '../support/pages.ts';

const box = '<div class="box">Plans</div>';
const TOO_WIDE = 'width: 2000px; background: #eef';
const toggle = (condition) =>
  `document.querySelector('.box').classList.toggle('wide', ${condition})`;

test.each([
  [
    'a media query',
    box,
    `@media (min-width: 901px) and (max-width: 902px) { .box { ${TOO_WIDE} } }`,
    [[901, 902]],
  ],
  [
    'a container query',
    `<div style="container-type: inline-size; margin: 0 50px">${box}</div>`,
    `@container (min-width: 500px) and (max-width: 501px) { .box { ${TOO_WIDE} } }`,
    [[632, 633]],
  ],
  [
    'a resize handler',
    `${box}<script>function fit() { const w = innerWidth; ${toggle('w >= 700 && w < 702')} } onresize = fit; fit()</script>`,
    `.wide { ${TOO_WIDE} }`,
    [[700, 701]],
  ],
  [
    'a script that reads the width once',
    `${box}<script>${toggle('innerWidth > 850 && innerWidth < 900')}</script>`,
    `.wide { ${TOO_WIDE} }`,
    [[851, 899]],
  ],
  [
    'matchMedia',
    `${box}<script>const q = matchMedia('(width: 555px)'); q.onchange = () => ${toggle('q.matches')}; q.onchange()</script>`,
    `.wide { ${TOO_WIDE} }`,
    [[555, 555]],
  ],
  [
    "a desktop's scrollbar",
    box,
    'body { margin: 0 } .box { width: 100vw; height: 2000px; background: #eef }',
    [[1024, 1400]],
  ],
])('a defect that depends on %s blocks, with its exact widths', async (_, body, css, widths) => {
  const { findings } = await scanFiles({ 'index.html': page(body, css) });
  const errors = findings.filter(({ severity }) => severity === 'error');
  expect(errors).toMatchObject([{ rule: 'page-overflow', views: [{ widths }] }]);
});

test.each([
  ['a style', `document.querySelector('.box').style.cssText = '${TOO_WIDE}'`],
  ['a class', toggle('true')],
])('%s that only a resize sets makes a warning', async (_, code) => {
  const report = await checkChange(
    { 'index.html': page(box), '.lookgate/config.yml': 'rules: { visual-change: off }' },
    {
      'index.html': page(
        `${box}<script>onresize = () => { ${code} }</script>`,
        `.wide { ${TOO_WIDE} }`,
      ),
    },
  );
  expect(summary(report)).toEqual(['new warning page-overflow']);
  expect(report.findings[0].message).toContain('only after the window is resized');
});

test('a panel that any resize closes does not hide what a fresh load shows', async () => {
  const closes = `<script>onresize = () => document.body.classList.add('closed')</script>`;
  const css = `.closed .box { display: none } @media (min-width: 900px) { .box { ${TOO_WIDE} } }`;
  const { findings } = await scanFiles({ 'index.html': page(`<p>Shop</p>${box}${closes}`, css) });
  expect(findings).toMatchObject([{ severity: 'error', views: [{ widths: [[900, 1400]] }] }]);
});
