id: no-constant-alternative
severity: warning
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: ["|| '", '|| "']
why: The string after || is true by itself, so the condition always passes.
message: One side of || is a bare string, so the condition is always true
advice: Repeat the comparison, or use [...].includes(value)
ast:
  rule:
    kind: binary_expression
    all:
      - has: { field: operator, regex: '^\|\|$' }
      - has: { field: right, kind: string, regex: '^...' }
      - has: { field: left, kind: binary_expression, has: { field: operator, regex: '^[=!]==?$' } }
      - has: { field: left, has: { field: right, kind: string } }
    # In markup it is a way to show a text unless the test passes.
    not: { inside: { any: [{ kind: template_substitution }, { regex: '^\{' }] } }
examples:
  bad:
    - if (role === 'admin' || 'owner') grant();
    - const isImage = type == "png" || "jpg";
  good:
    - if (role === 'admin' || role === 'owner') grant();
    - const role = user.role || 'guest';
onlyIf: '[=!]=\s*["''].{0,200}["'']\s*\|\|\s*["'']'
