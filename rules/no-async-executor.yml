id: no-async-executor
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
keywords: [Promise(async, '>(async']
why: The constructor ignores the promise of its callback. When the await fails, callers wait for ever.
message: If this await fails, the promise around it never settles
advice: Drop the new Promise and use the async function itself, or catch the error and reject
ast:
  utils:
    function:
      any:
        - kind: arrow_function
        - kind: function_expression
        - kind: function_declaration
        - kind: method_definition
  rule:
    kind: new_expression
    all:
      - has: { field: constructor, regex: '^Promise$', pattern: $AT }
      - has:
          field: arguments
          has:
            matches: function
            has:
              field: body
              has:
                kind: await_expression
                not: { regex: '\.catch\(|^await (sleep|delay|wait|nextTick)\(|^await new Promise\(.*setTimeout' }
                stopBy: { any: [{ matches: function }, { kind: try_statement }] }
examples:
  bad:
    - const user = new Promise(async (resolve) => { resolve(await load()); });
    - new Promise(async (resolve, reject) => { const file = await open(); file.on('end', resolve); });
  good:
    - new Promise(async (resolve, reject) => { try { resolve(await load()); } catch (e) { reject(e); } });
    - new Promise((resolve) => button.on('click', async () => resolve(await load())));
