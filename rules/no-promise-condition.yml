id: no-promise-condition
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: ['async function', '= async']
why: A promise is always true, so the condition passes whatever the function answers.
message: The condition tests a promise instead of its result
advice: Await the call
ast:
  utils:
    declares-async:
      any:
        - { kind: function_declaration, regex: '^async\b', has: { field: name, pattern: $NAME } }
        - kind: lexical_declaration
          has:
            all:
              - has: { field: name, pattern: $NAME }
              - has: { field: value, regex: '^async\b' }
  rule:
    kind: call_expression
    all:
      - inside:
          any:
            - { kind: parenthesized_expression, inside: { kind: if_statement } }
            - { kind: unary_expression, regex: '^!' }
      - has: { field: function, kind: identifier, pattern: $NAME }
      - inside:
          stopBy: end
          has:
            any:
              - matches: declares-async
              - { kind: export_statement, has: { matches: declares-async } }
examples:
  bad:
    - |
      async function isAdmin(user) {}
      if (isAdmin(user)) grant();
    - |
      export const exists = async (path) => {};
      function open(path) { if (!exists(path)) return; }
  good:
    - |
      async function isAdmin(user) {}
      if (await isAdmin(user)) grant();
    - |
      async function load() {}
      if (isAdmin(user)) load();
