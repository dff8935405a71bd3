id: no-guessable-secret
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [Math.random]
why: The next results of Math.random can be worked out from earlier ones.
message: A secret is made with Math.random
advice: Use crypto.randomUUID() or crypto.getRandomValues()
ast:
  rule:
    pattern: Math.random()
    inside:
      stopBy: end
      any:
        - any: [{ kind: variable_declarator }, { kind: function_declaration }, { kind: method_definition }]
          has:
            field: name
            regex: '(?i)(secret|password|api_?key|(auth|access|reset|csrf|session|generate)_?token)$|^otp$'
examples:
  bad:
    - const resetToken = Math.random().toString(36).slice(2);
    - function generatePassword() { return pick(letters, Math.random()); }
  good:
    - const resetToken = crypto.randomUUID();
    - const delay = Math.random() * 100;
    - const passwordFieldId = `field-${Math.random()}`;
