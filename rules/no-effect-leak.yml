id: no-effect-leak
severity: warning
paths:
  - '**/*.{js,jsx,ts,tsx}'
  # The shell of an app is mounted once.
  - '!**/{App,_app}.*'
  - '!**/providers/**'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [useEffect, useLayoutEffect]
why: It outlives the component, and each run of the effect adds another.
message: An effect starts a listener or an interval and never stops it
advice: Return a function from the effect that removes or clears it
ast:
  utils:
    function:
      any:
        - kind: arrow_function
        - kind: function_expression
        - kind: function_declaration
        - kind: method_definition
  rule:
    kind: call_expression
    all:
      - has: { field: function, regex: '^(React\.)?use(Layout)?Effect$' }
      - has:
          field: arguments
          has:
            matches: function
            not: { regex: 'removeEventListener|clearInterval|\bsignal\b|\bonce\b|\breturn +[\w(]' }
            has:
              field: body
              has:
                stopBy: { matches: function }
                kind: call_expression
                pattern: $AT
                regex: '^((window|document)\.addEventListener|(window\.)?setInterval)\('
examples:
  bad:
    - useEffect(() => { window.addEventListener('resize', measure); }, []);
    - React.useEffect(() => { if (!live) return; setInterval(poll, 1000); }, [live]);
  good:
    - useEffect(() => { const id = setInterval(poll, 1000); return () => clearInterval(id); }, []);
    - "useEffect(() => { window.addEventListener('load', start, { once: true }); }, []);"
    - useEffect(() => { image.addEventListener('load', show); }, []);
