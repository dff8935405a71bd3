id: no-dynamic-eval
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
  - '!**/*.config.*'
keywords: [eval(, new Function(]
why: Data that is joined into code runs with all the rights of the program.
message: Code is built from data and then run
advice: Parse the data with JSON.parse, or look the function up in an object
ast:
  rule:
    kind: arguments
    follows: { regex: '^((window|globalThis)\.)?(eval|Function)$' }
    has:
      nthChild: { position: 1, reverse: true }
      any:
        - { kind: template_string, has: { kind: template_substitution } }
        # Plain joined strings are left alone: they are how copies of old libraries parse JSON.
        - regex: '(^|\+\s*)(req(uest)?\.(body|query|params)|(window\.)?location\.|(e|event)\.data)|\.(value|responseText)\b'
          not: { kind: string }
    # A file that is closed to the linter was copied or generated.
    not:
      inside:
        stopBy: end
        kind: program
        has: { kind: comment, regex: '^/\*\s*eslint-disable\s*\*/$' }
examples:
  bad:
    - const data = eval('(' + event.data + ')');
    - const total = new Function(`return ${formula}`)();
    - eval(req.body.code);
  good:
    - const root = new Function('return this')();
    - const load = eval('require');
    - await page.$eval(`#${id}`, read);
    - await redis.eval(`return ${count}`);
