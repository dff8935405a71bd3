id: no-leaked-zero
severity: warning
paths:
  - '**/*.{js,jsx,tsx}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: ['.length &&']
why: React renders the number 0, so an empty list puts a stray 0 on the page.
message: An empty list renders as 0 here
advice: Compare the length with 0
ast:
  utils:
    # The operands of a chain of && that React may be handed.
    guard:
      kind: binary_expression
      has: { field: operator, regex: '^&&$' }
      inside:
        any:
          - { kind: jsx_expression, inside: { kind: jsx_element } }
          - matches: guard
  rule:
    pattern: $LIST.length
    inside: { matches: guard }
    not:
      inside: { field: right, kind: binary_expression, inside: { kind: jsx_expression } }
fix: $LIST.length > 0
examples:
  bad:
    - path: a.jsx
      code: const a = <ul>{items.length && <Rows />}</ul>;
      fixed: const a = <ul>{items.length > 0 && <Rows />}</ul>;
    - { path: a.tsx, code: 'const a = <ul>{open && items.length && <Rows />}</ul>;' }
  good:
    - { path: a.jsx, code: 'const a = <ul>{items.length > 0 && <Rows />}</ul>;' }
    - { path: a.jsx, code: 'const a = <ul>{!items.length && <Empty />}</ul>;' }
    - { path: a.jsx, code: 'const a = <ul>{items.length && open ? <Rows /> : null}</ul>;' }
    - { path: a.jsx, code: 'const a = <List open={items.length && ready} />;' }
