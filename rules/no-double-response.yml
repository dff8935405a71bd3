id: no-double-response
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [.status(4, .status(5, .sendStatus(]
why: The handler goes on with the request that it has just refused, and then answers a second time.
message: The handler carries on after sending an error response
advice: Return after sending the response
ast:
  rule:
    kind: if_statement
    not: { has: { kind: else_clause } }
    has:
      field: consequence
      any:
        - matches: refusal
        - has: { matches: refusal, nthChild: { position: 1, reverse: true } }
    precedes:
      stopBy: end
      not: { any: [{ kind: if_statement }, { kind: comment }] }
      regex: '\b(res|response)\.(status|json|send|render|redirect)\(|\bnext\(\)'
  utils:
    refusal:
      kind: expression_statement
      pattern: $AT
      regex: '^(res|response)\s*\.(status\([45]\d\d\)\s*\.(json|send|end)\(|sendStatus\([45])'
examples:
  bad:
    - function show(req, res) { if (!req.user) { res.status(401).send('No'); } res.json(orders); }
    - function guard(req, res, next) { if (!req.user) res.sendStatus(403); next(); }
  good:
    - function show(req, res) { if (!req.user) return res.sendStatus(401); res.json(orders); }
    - function show(req, res) { if (!req.user) { res.sendStatus(401); return; } res.json(orders); }
    - function show(req, res) { if (!req.user) res.sendStatus(401); else res.json(orders); }
