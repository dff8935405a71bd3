id: no-ref-condition
severity: warning
paths: ['**/*.{js,ts,vue}']
keywords: [ref(, ref<, computed(, computed<]
why: A Vue ref is an object, so it is true whatever it holds.
message: The condition tests a ref instead of its value
advice: Read .value
ast:
  rule:
    kind: identifier
    pattern: $REF
    all:
      - any:
          - inside: { kind: parenthesized_expression, inside: { kind: if_statement } }
          - inside: { kind: unary_expression, regex: '^!' }
          - inside: { kind: ternary_expression, field: condition }
          - inside: { kind: binary_expression, field: left, has: { field: operator, regex: '^(&&|\|\|)$' } }
      # The nearest declaration of the name must be the ref.
      - inside:
          stopBy:
            has:
              any:
                - { kind: identifier, pattern: $REF, inside: { kind: arrow_function, field: parameter } }
                - { kind: formal_parameters, has: { stopBy: end, pattern: $REF } }
                - kind: lexical_declaration
                  has: { has: { field: name, any: [{ pattern: $REF }, { has: { pattern: $REF } }] } }
          has:
            kind: lexical_declaration
            regex: '^const\b'
            has:
              all:
                - has: { field: name, pattern: $REF }
                - has: { field: value, kind: call_expression, has: { field: function, regex: '^(ref|computed)$' } }
          # Other libraries have functions of these names.
          not: { regex: 'from .(firebase|mobx|@angular)' }
examples:
  bad:
    - const open = ref(false); if (open) close();
    - const empty = computed(() => !rows.length); function save() { if (!empty) send(); }
  good:
    - const open = ref(false); if (open.value) close();
    - const open = ref(false); watch(open, (open) => { if (open) focus(); });
    - const open = $ref(false); if (open) close();
