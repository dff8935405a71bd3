id: no-sql-injection
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{migrations,seeds}/**'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
  - '!**/*.config.*'
keywords: [query, Query, execute, exec(, raw(, Raw, prepare(, unsafe(]
why: A value that is written into SQL can end its quotes and run as SQL itself.
message: A value is written into an SQL statement
advice: Pass the value as a bound parameter
ast:
  utils:
    statement:
      any: [{ kind: template_string }, { kind: binary_expression }]
      all:
        - regex: '(?is)^.\s*(select\s.*\sfrom|insert\s+into|update\s.*\sset|delete\s+from)\s'
        # A value stands in quotes or comes from the request. Table names and clauses do neither.
        - regex: '(?:[=(,]|(?i:like))\s*''%?(\$\{|"\s*\+\s*)[a-z][\w.]*\s*[}+]|(\$\{|\+\s*)req(uest)?\.(body|query|params)\.'
  rule:
    matches: statement
    # The value comes from a caller. Names that the code works out itself are its own affair.
    has:
      stopBy: end
      kind: identifier
      pattern: $NAME
      inside:
        stopBy: end
        has: { kind: formal_parameters, has: { stopBy: end, pattern: $NAME } }
    inside:
      kind: arguments
      follows: { regex: '(^|\.)(query|execute|exec|raw|rawQuery|prepare|unsafe|\$\w+RawUnsafe)$' }
examples:
  bad:
    - (email) => db.query(`SELECT * FROM users WHERE email = '${email}'`);
    - (user) => db.query("DELETE FROM carts WHERE owner = '" + user.name + "'");
    - (req) => db.execute('SELECT * FROM orders WHERE id = ' + req.params.id);
    - ({ term }) => prisma.$queryRawUnsafe(`select id from posts where title like '%${term}%'`);
  good:
    - db.query('SELECT * FROM users WHERE email = $1', [email]);
    - (email) => db.query(sql`SELECT * FROM users WHERE email = ${email}`);
    - (table, id) => db.query(`SELECT * FROM ${table} WHERE id = ?`, [id]);
    - db.query(`SELECT * FROM users WHERE role = '${ADMIN}'`);
    - () => db.query(`SELECT * FROM users WHERE id = '${this.id}'`);
onlyIf: '(?i)["''`]\s{0,80}(select|insert\s+into|update|delete\s+from)\s'
