id: no-nan-comparison
severity: error
paths: ['**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte}']
keywords: ['= NaN', '=NaN', 'NaN =', 'NaN=', 'NaN !', 'NaN!', Number.NaN]
why: NaN equals nothing, not even itself, so the comparison gives one answer for every value.
message: A comparison with NaN has the same result for every value
advice: Use Number.isNaN(value)
ast:
  utils:
    nan:
      regex: '^(Number\.)?NaN$'
  rule:
    kind: binary_expression
    all:
      - has: { field: operator, regex: '^[=!]==?$' }
      - has: { matches: nan }
      # NaN on both sides is written on purpose, to show or to test this very fact.
      - not:
          all:
            - has: { field: left, matches: nan }
            - has: { field: right, matches: nan }
examples:
  bad:
    - if (price === NaN) price = 0;
    - const valid = NaN != parseInt(text, 10);
    - const valid = price !== Number.NaN;
  good:
    - if (Number.isNaN(price)) price = 0;
    - const missing = text === 'NaN';
    - const price = found ?? NaN;
    - expect(NaN === NaN).toBe(false);
