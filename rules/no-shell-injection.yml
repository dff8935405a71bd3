id: no-shell-injection
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
  - '!**/*.config.*'
keywords: [child_process, shelljs]
why: The shell reads the value as code. A space in it breaks the command, and a semicolon runs another.
message: An argument of the function is written into a shell command
advice: Use execFile or spawn with a list of arguments
ast:
  utils:
    # What a caller passes in. The file's own constants are the author's to choose.
    passed-in:
      any:
        - { kind: member_expression, regex: '^req(uest)?\.(body|query|params)\.' }
        - kind: identifier
          pattern: $NAME
          # Numbers carry no syntax.
          not: { regex: '(?i)(pid|port|count|index|signal)$' }
          inside:
            stopBy: end
            has: { kind: formal_parameters, has: { stopBy: end, kind: identifier, pattern: $NAME } }
    joined:
      any:
        - kind: template_string
          has: { kind: template_substitution, has: { matches: passed-in } }
        - kind: binary_expression
          has: { any: [{ matches: passed-in }, { matches: joined }] }
  rule:
    matches: joined
    # A command that starts with the value is meant to be the caller's own.
    regex: '^[`''"][\w./]'
    nthChild: 1
    inside:
      kind: arguments
      follows: { regex: '^((cp|child_?[pP]rocess|shell(js)?|require\(.child_process.\))\.)?exec(Sync|Async)?$' }
examples:
  bad:
    - |
      import { exec } from 'node:child_process';
      function clone(url) { exec(`git clone ${url}`); }
    - |
      const cp = require('child_process');
      app.get('/', (req) => cp.execSync('ping ' + req.query.host));
  good:
    - |
      import { execFile } from 'node:child_process';
      function clone(url) { execFile('git', ['clone', '--', url]); }
    - |
      import { exec } from 'node:child_process';
      const folder = 'dist';
      exec(`du ${folder}`);
    - |
      import 'node:child_process';
      function find(text) { return pattern.exec(`a ${text}`); }
    - |
      import { exec } from 'node:child_process';
      function stop(pid) { exec('taskkill /pid ' + pid); }
