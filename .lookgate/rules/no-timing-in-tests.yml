id: no-timing-in-tests
severity: warning
paths: ['test/**/*.ts']
why: A test that asserts how long something took fails on a busy machine. Timings belong in bench/.
ast:
  rule:
    any:
      - pattern: expect(Date.now() - $START).toBeLessThan($LIMIT)
      - pattern: expect(performance.now() - $START).toBeLessThan($LIMIT)
examples:
  bad:
    - expect(Date.now() - start).toBeLessThan(500);
    - expect(performance.now() - start).toBeLessThan(500);
  good:
    - expect(widths.length).toBeLessThan(500);
