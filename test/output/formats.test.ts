import { stripVTControlCharacters } from 'node:util';
import { describe, expect, test } from 'vitest';
import { formatMarkdown } from '../../src/output/markdown.ts';
import { formatSarif } from '../../src/output/sarif.ts';
import { formatText } from '../../src/output/text.ts';
import { finding, fullReport, page, report, view } from './reports.ts';

describe('text', () => {
  test('tells the whole story, the gravest part first', () => {
    expect(formatText(fullReport(), { folder: 'out', columns: 80 })).toMatchInlineSnapshot(`
      "✗ Blocked: 1 new problem to fix, 1 warning, 1 page could not be checked

        ✗ page-overflow  error · 3f9a1c07
          The plan table is 612 px wide in a 375 px viewport
          Code     css/site.css:41
          Seen on  /pricing.html at 320–611 px
          Picture  out/images/3f9a1c07.png
          To fix   Use max-width in place of width

        ! no-console  warning · 00000001
          A console.log is left in
          Code     js/app.js:7
          To fix   Remove it

        ? Could not be checked
          /map.html: it did not load in 30 s

        2 existing problems, not blocking: broken-image ×2
        1 dismissed: overlap ×1

        Skipped
          /about.html: nothing it loads changed

        Notes
          /, /pricing.html: fonts.example could not be reached

        Fix each problem and run again. If one is intended, list it under \`allow\`, or
        lower its rule under \`rules\`, in \`.lookgate/config.yml\`.
        What could not be checked never counts as a pass. Remove the cause and run
        again (\`lookgate doctor\` tests the set-up), or leave it out with \`pages\` or
        \`ignore\` in \`.lookgate/config.yml\`.

        Checked 1 file and 2 pages. Skipped 1 page. Could not check 1 page.
        Report: out/report.html
      "
    `);
  });

  test('a pass is short', () => {
    expect(formatText(report([], [page('/', 'checked')]))).toBe(
      '✓ Passed: no new problems\n\n  Checked 1 page.\n',
    );
  });

  test('failed coverage is never called a pass', () => {
    const text = formatText(report([], [page('/', 'failed', 'it crashed')]));
    expect(text).toMatch(/^\? Incomplete: 1 page could not be checked\n/);
  });

  test('failOn decides what blocks', () => {
    const strict = report([finding({ severity: 'warning' })]);
    const text = formatText({ ...strict, failOn: 'warning', verdict: 'fail' });
    expect(text).toMatch(/^✗ Blocked: 1 new problem to fix\n/);
  });

  test('advisory mode and a scan block nothing, and say so', () => {
    const failing = report([finding()]);
    expect(formatText({ ...failing, mode: 'advisory' })).toMatch(
      /Would be blocked.*fails nothing/s,
    );
    expect(formatText({ ...failing, commits: undefined })).toMatch(/^✗ Failed: 1 problem to fix/);
  });

  test('40 views take one line, and old views are left out', () => {
    const views = Array.from({ length: 40 }, (_, index) => view({ route: `/${index}` }));
    const old = view({ route: '/old', status: 'existing' });
    expect(formatText(report([finding({ views: [old, ...views] })]))).toContain(
      'Seen on  /0, /1, /2 and 37 more at 320–611 px\n    To fix',
    );
  });

  test('40 views at different widths take three lines', () => {
    const views = Array.from({ length: 40 }, (_, index) =>
      view({ widths: [[400 + index, 400 + index]], variant: 'dark' }),
    );
    expect(formatText(report([finding({ views })]))).toMatch(
      /at 400 px \(dark\)\n.* at 401 px \(dark\)\n +and 38 more views\n/,
    );
  });

  test('colour adds nothing but colour', () => {
    const coloured = formatText(fullReport(), { color: true });
    expect(coloured).not.toBe(formatText(fullReport()));
    expect(stripVTControlCharacters(coloured)).toBe(formatText(fullReport()));
  });
});

test('Markdown has every section, and links pictures from the given folder', () => {
  expect(formatMarkdown(fullReport(), { folder: 'my out' })).toMatchInlineSnapshot(`
    "## ❌ Lookgate · Blocked: 1 new problem to fix, 1 warning, 1 page could not be checked

    ### Problems to fix

    #### \`page-overflow\` · error · \`3f9a1c07\`

    The plan table is 612 px wide in a 375 px viewport

    - **Code:** \`css/site.css:41\`
    - **Seen on:** /pricing.html at 320–611 px
    - **To fix:** Use max-width in place of width

    ![Screenshot of the problem](my%20out/images/3f9a1c07.png)

    ### Warnings

    #### \`no-console\` · warning · \`00000001\`

    A console.log is left in

    - **Code:** \`js/app.js:7\`
    - **To fix:** Remove it

    ### Could not be checked

    - \`/map.html\`: it did not load in 30 s

    ### Not blocking

    2 existing problems: broken-image ×2

    1 dismissed: overlap ×1

    ### Skipped

    - \`/about.html\`: nothing it loads changed

    ### Notes

    - \`/\`, \`/pricing.html\`: fonts.example could not be reached

    ### What to do

    Fix each problem and run again. If one is intended, list it under \`allow\`, or lower its rule under \`rules\`, in \`.lookgate/config.yml\`.

    What could not be checked never counts as a pass. Remove the cause and run again (\`lookgate doctor\` tests the set-up), or leave it out with \`pages\` or \`ignore\` in \`.lookgate/config.yml\`.

    Checked 1 file and 2 pages. Skipped 1 page. Could not check 1 page. Compared the working tree with aaaaaaa.
    "
  `);
});

describe('SARIF', () => {
  const log = JSON.parse(formatSarif(fullReport(), { version: '1.2.3' }));
  const [run] = log.runs;

  test('places a result on its lines, under its rule', () => {
    const [result] = run.results;
    expect(log.version).toBe('2.1.0');
    expect(run.tool.driver.rules[result.ruleIndex]).toEqual({ id: 'page-overflow' });
    expect(result.partialFingerprints).toEqual({ 'lookgate/v1': '3f9a1c07' });
    expect(result.locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'css/site.css', uriBaseId: '%SRCROOT%' },
      region: { startLine: 41, endLine: 42 },
    });
  });

  test('marks old and dismissed results', () => {
    expect(run.results).toMatchObject([
      { level: 'error', baselineState: 'new', suppressions: [] },
      { level: 'warning', baselineState: 'new' },
      { ruleId: 'overlap', suppressions: [{ kind: 'external' }] },
      { baselineState: 'unchanged' },
      { baselineState: 'unchanged' },
    ]);
  });

  test('failed coverage makes the invocation unsuccessful', () => {
    const text = 'Could not check page /map.html: it did not load in 30 s';
    expect(run.invocations).toEqual([
      {
        executionSuccessful: false,
        toolExecutionNotifications: [{ level: 'error', message: { text } }],
      },
    ]);
  });
});
