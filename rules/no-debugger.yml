id: no-debugger
severity: error
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
why: A debugger statement freezes the page for anyone who has the developer tools open.
message: A debugger statement was left in the code
advice: Remove the debugger statement
ast:
  rule:
    kind: debugger_statement
examples:
  bad:
    - debugger;
    - if (total < 0) debugger
    - |
      function pay(order) {
        debugger;
        return order.total;
      }
  good:
    - // debugger;
    - const hint = 'debugger;';
    - tools.debugger.attach();
    - 'const options = { debugger: true };'
