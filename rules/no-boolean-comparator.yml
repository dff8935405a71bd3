id: no-boolean-comparator
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [.sort(, .toSorted(]
why: A comparator must be able to answer below zero. With true and false the list stays unsorted.
message: A sort comparator returns true or false
advice: Return a number, such as a - b or a.localeCompare(b)
ast:
  utils:
    comparison:
      kind: binary_expression
      has: { field: operator, regex: '^([<>]=?|[=!]==?)$' }
  rule:
    kind: call_expression
    all:
      - has: { field: function, has: { field: property, regex: '^(sort|toSorted)$', pattern: $AT } }
      - has:
          field: arguments
          has:
            nthChild: 1
            has:
              field: body
              any:
                - matches: comparison
                - has: { kind: return_statement, has: { matches: comparison } }
examples:
  bad:
    - rows.sort((a, b) => a.price > b.price);
    - rows.sort(function (a, b) { return a.name < b.name; });
  good:
    - rows.sort((a, b) => a.price - b.price);
    - 'rows.sort((a, b) => (a.name < b.name ? -1 : 1));'
onlyIf: '\.(sort|toSorted)\(\s*(\(|function)[\s\S]{0,400}?([^=]>|<|[=!]=)'
