id: no-unawaited-try
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [fetch(, axios, .text(, .blob(, response.json(, fs.promises, navigator.clipboard, Promise.all]
why: The promise rejects after the try block has ended, so its catch never runs.
message: This promise is not awaited, so the catch below misses its errors
advice: Await it inside the try block
ast:
  utils:
    # Calls that are known to reject. A project's own async functions often catch for themselves.
    promise:
      kind: call_expression
      has:
        field: function
        regex: '^(fetch|axios(\.(get|post|put|patch|delete))?|(res|response)\.(text|blob)|response\.json|fs\.promises\.\w+|navigator\.clipboard\.\w+|Promise\.all)$'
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
  good:
    - async function load() { try { return await fetch(url); } catch { return null; } }
    - try { fetch(url).catch(report); } catch (error) { report(error); }
    - |
      async function save() {}
      try { save(); } catch (error) { report(error); }
onlyIf: '\b(fetch\(|axios\b|res(ponse)?\.(text|blob|json)\(|fs\.promises\.|navigator\.clipboard|Promise\.all\(|async\s+function\s|=\s*async\b)'
