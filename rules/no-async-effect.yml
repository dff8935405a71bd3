id: no-async-effect
severity: warning
paths: ['**/*.{js,jsx,ts,tsx}']
keywords: [Effect(async]
why: React takes what an effect returns for its clean-up, and an async function returns a promise.
message: An effect is an async function, so it can never clean up
advice: Declare the async function inside the effect and call it there
ast:
  rule:
    kind: call_expression
    all:
      - has: { field: function, regex: '^(React\.)?use(Layout)?Effect$', pattern: $AT }
      - has: { field: arguments, has: { nthChild: 1, regex: '^async\b' } }
examples:
  bad:
    - useEffect(async () => { setUser(await load()); }, []);
    - React.useLayoutEffect(async function () { await measure(); });
  good:
    - useEffect(() => { load().then(setUser); }, []);
    - useAsyncEffect(async () => { await load(); }, []);
