id: named-exports
severity: error
paths: ['src/**/*.ts']
why: A default export can be imported under any name, so its uses are hard to find. Export it by name.
ast:
  rule:
    kind: export_statement
    regex: '^export\s+default\b'
examples:
  bad:
    - export default function check() {}
  good:
    - export function check() {}
    - const sample = 'export default {}';
