id: no-async-foreach
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [forEach(async]
why: forEach drops the promises. The code after it runs too early, and no caller sees a rejection.
message: Nothing waits for the async callback of forEach
advice: Use for...of with await, or await Promise.all(items.map(...))
ast:
  utils:
    function:
      any:
        - kind: arrow_function
        - kind: function_expression
        - kind: function_declaration
        - kind: method_definition
  rule:
    kind: call_expression
    all:
      - has: { field: function, has: { field: property, regex: '^forEach$', pattern: $AT } }
      - has: { field: arguments, has: { matches: function, regex: '(?s)^async\b.*\bawait\b' } }
      # In an async function the author means to wait. Elsewhere it may be fire and forget.
      - inside: { stopBy: { matches: function }, matches: function, regex: '^(\w+ )*async\b' }
examples:
  bad:
    - async function saveAll() { rows.forEach(async (row) => { await save(row); }); close(); }
    - const run = async () => { rows.forEach(async function (row) { await save(row); }); };
  good:
    - async function saveAll() { await Promise.all(rows.map(async (row) => await save(row))); }
    - async function logAll() { rows.forEach((row) => log(row)); }
    - function warm() { urls.forEach(async (url) => { await load(url); }); }
