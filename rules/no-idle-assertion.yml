id: no-idle-assertion
severity: warning
paths:
  - '**/*.{test,spec,cy}.{js,mjs,cjs,jsx,ts,mts,cts,tsx}'
  - '**/{test,tests,__tests__,e2e}/**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}'
keywords: [expect(]
why: The test passes whatever the value is.
message: This expect checks nothing, because no matcher is called
advice: Call a matcher, as in expect(value).toBe(true)
ast:
  rule:
    kind: expression_statement
    has:
      any:
        - kind: call_expression
          all:
            - has: { field: function, regex: '^expect$' }
            # These queries and helpers throw by themselves.
            - not: { regex: '\b(get|find)(All)?By[A-Z]|^expect\((await )?(assert|expect|check|verify)' }
        - kind: member_expression
          regex: '(?s)^expect\(.*\)(\s*\.(not|resolves|rejects))*\s*\.to[A-Z]\w+$'
examples:
  bad:
    - { path: a.test.js, code: expect(total === 3); }
    - { path: a.test.js, code: expect(save).toHaveBeenCalled; }
  good:
    - { path: a.test.js, code: expect(total).toBe(3); }
    - { path: a.test.js, code: expect(paid).to.be.true; }
    - { path: a.test.js, code: "expect(screen.getByText('Paid'));" }
    - { path: a.test.js, code: expect(assertPaid(order)); }
