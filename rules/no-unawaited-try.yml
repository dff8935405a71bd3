id: no-unawaited-try
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [try]
why: The promise rejects after the try block has ended, so its catch never runs.
message: This promise is not awaited, so the catch below misses its errors
advice: Await it inside the try block
ast:
  utils:
    function:
      any:
        - kind: arrow_function
        - kind: function_expression
        - kind: function_declaration
        - kind: method_definition
    promise:
      kind: call_expression
      any:
        - has:
            field: function
            regex: '^(fetch|axios(\.(get|post|put|patch|delete))?|(res|response)\.(text|blob)|response\.json|fs\.promises\.\w+|navigator\.clipboard\.\w+|Promise\.all)$'
        # A function that this file declares as async.
        - all:
            - has: { field: function, kind: identifier, pattern: $NAME }
            - inside:
                stopBy: end
                has:
                  any:
                    - matches: declares-async
                    - { kind: export_statement, has: { matches: declares-async } }
    declares-async:
      any:
        - { kind: function_declaration, regex: '^async\s+function\s+\w', has: { field: name, pattern: $NAME } }
        - kind: lexical_declaration
          has:
            all:
              - has: { field: name, pattern: $NAME }
              - has: { field: value, regex: '^async\b' }
  rule:
    kind: try_statement
    all:
      - has: { field: handler, kind: catch_clause }
      - has:
          field: body
          # Where something else is awaited the catch has a job, and this call may be left out on purpose.
          not: { regex: '\bawait\b' }
          has:
            any: [{ kind: return_statement }, { kind: expression_statement }]
            pattern: $AT
            has: { matches: promise }
examples:
  bad:
    - async function load() { try { return fetch(url); } catch { return null; } }
    - try { navigator.clipboard.writeText(link); } catch { showError(); }
    - |
      async function save() {}
      try { save(); } catch (error) { report(error); }
  good:
    - async function load() { try { return await fetch(url); } catch { return null; } }
    - try { fetch(url).catch(report); } catch (error) { report(error); }
    - |
      function save() {}
      try { save(); } catch (error) { report(error); }
