// Small repositories and changes, for the App's stories and its benchmark.

export const REVIEW_ONLY = { '.lookgate/config.yml': 'app: off\n', 'README.md': '# Shop\n' };

/** A bad one breaks `no-debugger` on line 2. */
export const script = (isBad: boolean, value = 1) => ({
  'total.js': `export function total() {\n${isBad ? '  debugger;\n' : ''}  return ${value};\n}\n`,
});

/** A bad one makes the page overflow, by line 3. */
export const style = (isBad: boolean, value = 1) => ({
  'site.css': `.plans {\n  background: #e8eefc;\n${isBad ? '  width: 612px;\n' : ''}  z-index: ${value};\n}\n`,
});

export const PLAIN_SITE = {
  'index.html': `<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Plans</title>
<link rel="stylesheet" href="site.css">
<h1>Plans</h1>
<div class="plans">Every plan has unlimited projects, daily backups and support by mail.</div>
</html>
`,
  ...style(false),
};
