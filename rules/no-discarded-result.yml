id: no-discarded-result
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [.trim(), Case(), .concat(, .replace(/, .replaceAll(, .toFixed(, .toSorted(, Error(]
why: The call only makes a new value, so on its own line it does nothing.
message: A value is made and thrown away
advice: Assign or return the result, or throw the error
ast:
  rule:
    kind: expression_statement
    has:
      any:
        - { kind: new_expression, has: { field: constructor, regex: '^(Type|Range)?Error$' } }
        - kind: call_expression
          has: { field: function, regex: '\.(trim|to(Lower|Upper)Case|toFixed|toSorted|concat)$' }
          not: { has: { field: arguments, regex: '=>|function' } }
        # With a callback, replace is a way to loop over matches.
        - kind: call_expression
          all:
            - has: { field: function, regex: '\.replace(All)?$' }
            - has: { field: arguments, has: { nthChild: 1, kind: regex } }
            - has: { field: arguments, has: { nthChild: 2, kind: string } }
examples:
  bad:
    - name.trim();
    - path.replace(/\/$/, '');
    - if (!user) new Error('Not signed in');
  good:
    - name = name.trim();
    - location.replace('/login');
    - text.replace(/\w+/g, (word) => words.push(word));
    - if (!user) throw new Error('Not signed in');
