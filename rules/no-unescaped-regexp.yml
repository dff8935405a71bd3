id: no-unescaped-regexp
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
  - '!**/*.config.*'
keywords: [new RegExp(]
why: Someone who searches for ( or c++ gets an exception, and a crafted pattern hangs the process.
message: Search text is used as a regular expression without being escaped
advice: Escape the text, or use includes()
ast:
  utils:
    typed-text:
      any: [{ kind: identifier }, { kind: member_expression }]
      regex: '^(this\.)?(query|search(Term|Text|Query|Value)?)(\.value)?$|^req\.(query|body|params)\.\w+$|target\.value$'
  rule:
    kind: new_expression
    all:
      - has: { field: constructor, regex: '^RegExp$' }
      - has:
          field: arguments
          has:
            nthChild: 1
            any:
              - matches: typed-text
              - has: { kind: template_substitution, has: { matches: typed-text } }
              - { kind: binary_expression, has: { matches: typed-text } }
    not:
      inside:
        stopBy: end
        any:
          # Whoever catches the error offers patterns on purpose.
          - kind: try_statement
          - { kind: statement_block, regex: '(?i)escape|\\\\\$&' }
examples:
  bad:
    - const found = names.filter((name) => new RegExp(query, 'i').test(name));
    - const word = new RegExp(`(${searchTerm})`, 'gi');
    - 'users.find({ name: new RegExp(req.query.name) });'
  good:
    - const word = new RegExp(escapeRegExp(query), 'i');
    - const rule = new RegExp(pattern);
    - try { rule = new RegExp(query); } catch { showHint(); }
