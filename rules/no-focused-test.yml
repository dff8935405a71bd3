id: no-focused-test
severity: error
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [.only]
why: With one test focused the runner skips the others, and the suite passes without running them.
message: A test is focused with .only, so the tests around it do not run
advice: Remove .only
ast:
  rule:
    kind: call_expression
    all:
      - has:
          field: function
          pattern: $AT
          # Modifiers may stand on either side of .only, and .each takes a table.
          regex: '(?s)^(it|test|describe|suite|context|specify)(\s*\.\w+)*\s*\.only(\s*\.\w+)*([(`<].*)?$'
      # A test has a body. This tells it from a query such as context.only('id', 'name').
      - has:
          field: arguments
          has:
            any:
              - kind: arrow_function
              - kind: function_expression
examples:
  bad:
    - it.only('pays', () => {});
    - describe.only('cart', function () {});
    - test.describe.only('cart', () => {});
    - test.only.each([1, 2])('pays %i', (amount) => {});
    - test.concurrent.only('pays', async () => {});
  good:
    - it('pays', () => {});
    - it.skip('pays', () => {});
    - it('knows it.only', () => {});
    - query.only('id', () => {});
    - context.only('id', 'name');
    - test.onlyOnLinux('pays', () => {});
    - 'const run = focused ? it.only : it;'
