id: no-ts-nocheck
severity: warning
paths:
  - '**/*.{ts,mts,cts,tsx}'
  - '!**/*.{d,gen,generated}.ts'
  - '!**/{generated,__generated__}/**'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: ['@ts-nocheck']
why: No type error in the file is reported any more, including those of every later change.
message: Type checks are switched off for the whole file, with no reason given
advice: Fix the types, or mark single lines with @ts-expect-error and a reason
ast:
  rule:
    kind: comment
    regex: '^//\s*@ts-nocheck\s*$'
    # A script that was only renamed to .ts has no types to lose.
    inside: { kind: program, has: { stopBy: end, kind: type_annotation } }
    not:
      inside: { kind: program, has: { kind: comment, regex: '(?i)generated|do not edit|eslint-disable\s*\*/' } }
examples:
  bad:
    - { path: a.ts, code: "// @ts-nocheck\nexport const total: number = 1;" }
  good:
    - { path: a.ts, code: "// @ts-nocheck: copied from the old shop\nexport const total: number = 1;" }
    - { path: a.ts, code: "// Generated from the schema\n// @ts-nocheck\nexport const total: number = 1;" }
    - { path: a.ts, code: "const header = '// @ts-nocheck';" }
    - { path: a.ts, code: "// @ts-nocheck\nexports.total = 1;" }
