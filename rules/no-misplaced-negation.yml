id: no-misplaced-negation
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: ['(!', '& !', '| !']
why: The ! binds first, so true or false is compared and the answer never changes.
message: The ! applies to the left operand, not to the comparison
advice: Use !==, or put brackets around the comparison
ast:
  rule:
    kind: binary_expression
    all:
      - has: { field: left, kind: unary_expression, regex: '^![^!]' }
      - any:
          - has: { field: operator, regex: '^(in|instanceof)$' }
          - all:
              - has: { field: operator, regex: '^[=!]==$' }
              - has: { field: right, any: [{ kind: string }, { kind: number }, { kind: 'null' }, { kind: undefined }] }
examples:
  bad:
    - if (!state === 'open') close();
    - if (!'id' in user) reject();
    - if (ready && !error instanceof Error) stop();
  good:
    - if (!(error instanceof Error)) stop();
    - if (!left === !right) same();
onlyIf: '![\w$.?''"\[\]-]+(\([^()]{0,200}(\([^()]{0,200}\)[^()]{0,200})?\)[\w$.]*)?\s*(\bin\b|\binstanceof\b|[=!]==)'
