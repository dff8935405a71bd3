id: no-unexplained-ts-ignore
severity: warning
paths: ['**/*.{ts,mts,cts,tsx,vue,svelte}', '!**/*.{test,spec,d}.*', '!**/{test,tests,__tests__,e2e}/**']
why: >-
  It hides every type error on the next line, those that later edits bring too, and nothing says
  which one it was meant for.
message: A type error is silenced with no reason given
advice: Fix the type, or write @ts-expect-error with the reason, which fails once the error is gone
keywords: ['@ts-ignore']
regex: '^[ \t]*(?<AT>//[ \t]*@ts-ignore)[ \t]*\r?$'
examples:
  bad:
    - |
      // @ts-ignore
      cart.total = price;
    - |
      function pay() {
        //@ts-ignore
        return charge(order);
      }
  good:
    - '// @ts-ignore: the typings lack this option'
    - // @ts-expect-error
    - const hint = '// @ts-ignore';
