id: no-disabled-tls
severity: warning
paths:
  - '**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
  - '!**/{script,scripts,tools,extra,bench,benchmarks,.github}/**'
  - '!**/*.config.*'
keywords: [rejectUnauthorized, NODE_TLS_REJECT_UNAUTHORIZED]
why: With certificates unchecked, anyone on the network can read and change the traffic.
message: Certificate checks are always off
advice: Pass the server's certificate as ca, or make this a setting that is off by default
ast:
  rule:
    any:
      - { kind: pair, regex: '^rejectUnauthorized\s*:\s*false$' }
      - kind: assignment_expression
        regex: '^process\.env\.NODE_TLS_REJECT_UNAUTHORIZED\s*=\s*.?0.?$'
    # Behind a condition it is somebody's choice.
    not:
      inside:
        stopBy: end
        any:
          - kind: if_statement
          - kind: ternary_expression
          - kind: switch_case
          - kind: binary_expression
examples:
  bad:
    - 'const agent = new https.Agent({ rejectUnauthorized: false });'
    - process.env.NODE_TLS_REJECT_UNAUTHORIZED = '0';
  good:
    - 'const agent = new https.Agent({ rejectUnauthorized: !options.insecure });'
    - 'if (options.insecure) agent = new https.Agent({ rejectUnauthorized: false });'
