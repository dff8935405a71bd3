id: no-unawaited-assertion
severity: warning
paths:
  - '**/*.{test,spec}.{js,mjs,cjs,jsx,ts,mts,cts,tsx}'
  - '**/{test,tests,__tests__,e2e}/**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}'
keywords: [.rejects, .resolves, expect(page]
why: The test goes on, and may end and pass, before the assertion has its answer.
message: An asynchronous assertion is not awaited
advice: Put await before it
ast:
  rule:
    kind: call_expression
    inside: { kind: expression_statement }
    has:
      field: function
      regex: '(?s)^expect\(.*\)\s*\.(rejects|resolves)\s*(\.not)?\.to\w+$|^assert\.rejects$|^expect\(page\b.*\.to(Be(Visible|Hidden|Enabled|Disabled|Checked)|Have(Text|URL|Title|Count|Value)|ContainText)$'
examples:
  bad:
    - { path: a.test.js, code: expect(pay()).rejects.toThrow(); }
    - { path: a.test.js, code: "expect(page.getByText('Paid')).toBeVisible();" }
  good:
    - { path: a.test.js, code: await expect(pay()).rejects.toThrow(); }
    - { path: a.test.js, code: "it('pays', () => expect(pay()).resolves.toBe(1));" }
    - { path: a.test.js, code: "expect(page.url()).toBe('/');" }
