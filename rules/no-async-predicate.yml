id: no-async-predicate
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: [filter(async, some(async, every(async, find(async, findIndex(async, sort(async]
why: An async callback returns a promise, and an array method takes every promise for true.
message: An array method is given an async test, whose answer it never reads
advice: Await the answers first with Promise.all, then test them
ast:
  rule:
    kind: call_expression
    all:
      - has:
          field: function
          has: { field: property, pattern: $AT, regex: '^(filter|some|every|find|findIndex|sort)$' }
      - has: { field: arguments, has: { nthChild: 1, regex: '^async\b' } }
    # Streams and promise libraries have methods of these names that do wait.
    not:
      any:
        - inside: { kind: await_expression }
        - inside: { kind: member_expression, regex: '\.(then|toArray|pipe)$' }
        - has: { field: function, regex: '(?i)stream|readable' }
examples:
  bad:
    - const open = shops.filter(async (shop) => await isOpen(shop));
    - if (users.some(async (user) => isAdmin(user))) grant();
  good:
    - const open = shops.filter((shop) => shop.open);
    - const rows = await source.filter(async (row) => isNew(row)).toArray();
