id: no-unremovable-listener
severity: error
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [removeEventListener]
why: A listener is removed by identity, and a function made on the spot is not the one that was added.
message: removeEventListener is given a new function, so it removes nothing
advice: Keep the listener in a variable, and pass that to both calls
ast:
  rule:
    kind: call_expression
    all:
      - has: { field: function, regex: '(^|\.)removeEventListener$' }
      - has:
          field: arguments
          has:
            nthChild: { position: 2, ofRule: { not: { kind: comment } } }
            # An empty function is how support for listener options is probed.
            not: { regex: '\{\s*\}$|=>\s*(null|undefined)$' }
            any:
              - kind: arrow_function
              - kind: function_expression
              - { kind: call_expression, has: { field: function, regex: '\.bind$' } }
examples:
  bad:
    - window.removeEventListener('resize', () => measure());
    - document.removeEventListener('keydown', this.onKey.bind(this));
  good:
    - window.removeEventListener('resize', measure);
    - window.removeEventListener('resize', listeners.get(id));
    - window.removeEventListener('probe', () => {}, options);
