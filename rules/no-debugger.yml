id: no-debugger
severity: error
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [debugger]
why: A debugger statement freezes the page for anyone who has the developer tools open.
message: A debugger statement was left in the code
advice: Remove the debugger statement
ast:
  utils:
    pauser:
      regex: '^(function |["''])?(debug(ger|Break)?|breakpoint)\b'
  rule:
    kind: debugger_statement
    # These are there on purpose: a function whose job is to pause, and one excused to the linter.
    not:
      any:
        - inside:
            kind: statement_block
            inside:
              any:
                - matches: pauser
                - inside: { kind: pair, matches: pauser }
                - inside: { kind: parenthesized_expression, inside: { kind: pair, matches: pauser } }
        - follows: { kind: comment, regex: 'disable-next-line.*no-debugger|ignore.*noDebugger' }
        - precedes: { kind: comment, regex: 'disable-line.*no-debugger' }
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
    - 'const imports = { debugger() { debugger; } };'
    - "// eslint-disable-next-line no-debugger\ndebugger;"
    - 'const imports = { "debugger": function () { debugger } };'
    - 'const imports = { "debugger": (function () { debugger }) };'
