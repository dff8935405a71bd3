id: no-unthrown-error
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [Error(]
onlyIf: '(?m)(^|[;{)]|else)[ \t]*new (Type|Range)?Error\('
why: Making an error stops nothing, so the code carries on with what it meant to refuse.
message: An error is made and never thrown
advice: Put throw before it
ast:
  rule:
    kind: new_expression
    has: { field: constructor, regex: '^(Type|Range)?Error$' }
    inside: { kind: expression_statement }
examples:
  bad:
    - if (!user) new Error('Not signed in');
    - function pay(total) { if (total < 0) { new RangeError('Below zero'); } }
  good:
    - if (!user) throw new Error('Not signed in');
    - "const fail = () =>\n  new Error('Not signed in');"
