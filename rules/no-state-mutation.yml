id: no-state-mutation
severity: warning
paths:
  - '**/*.{js,jsx,ts,tsx}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [useState]
why: React compares state by identity. A change in place renders nothing, or shows up in a later render.
message: React state is changed in place
advice: Make a changed copy and pass it to the setter
ast:
  rule:
    kind: call_expression
    all:
      - has:
          field: function
          all:
            - has: { field: property, regex: '^(push|pop|shift|unshift|splice)$' }
            - has: { field: object, kind: identifier, pattern: $STATE }
      # The nearest declaration of the name must be the state.
      - inside:
          stopBy:
            has:
              kind: lexical_declaration
              has: { has: { field: name, pattern: $STATE } }
          has:
            kind: lexical_declaration
            has:
              all:
                - has: { field: value, regex: '^(React\.)?useState\b' }
                - has: { kind: array_pattern, regex: ',', has: { nthChild: 1, pattern: $STATE } }
    # A copy that is stored at once does render.
    not:
      inside:
        kind: expression_statement
        precedes: { stopBy: end, regex: '^set\w+\(\[\.\.\.' }
examples:
  bad:
    - |
      function Cart() {
        const [items, setItems] = useState([]);
        const add = (item) => { items.push(item); setItems(items); };
      }
  good:
    - |
      function Cart() {
        const [items, setItems] = useState([]);
        const add = (item) => setItems([...items, item]);
      }
    - |
      function Cart() {
        const [items, setItems] = useState([]);
        const load = () => { const items = []; items.push(1); setItems(items); };
      }
    - |
      function Cart() {
        const [items, setItems] = useState([]);
        const drop = () => { items.pop(); setItems([...items]); };
      }
