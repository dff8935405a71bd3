id: no-mount-leak
severity: warning
paths:
  - '**/*.{vue,svelte}'
  # The shell of an app is mounted once.
  - '!**/{App,App[A-Z]*,app,+layout}.*'
  - '!**/{layout,layouts,components/app}/**'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: [addEventListener, setInterval]
why: It outlives the component, and each mount adds another.
message: A component starts a listener or an interval and never stops it
advice: Remove or clear it when the component is unmounted
ast:
  rule:
    kind: call_expression
    any:
      - regex: '^(window|document)\.addEventListener\('
        not:
          inside: { stopBy: end, kind: program, regex: 'removeEventListener|\bsignal\b|\bonce:' }
      - regex: '^(window\.)?setInterval\('
        not:
          inside: { stopBy: end, kind: program, regex: 'clear(Interval|Timeout)' }
    inside:
      stopBy: end
      any:
        - { kind: call_expression, regex: '^on(Mounted|BeforeMount|Mount)\(' }
        - { kind: method_definition, has: { field: name, regex: '^(mounted|created|beforeMount)$' } }
examples:
  bad:
    - { path: Clock.vue, code: '<script setup>onMounted(() => { setInterval(tick, 1000); });</script>' }
    - path: Menu.vue
      code: <script>export default { mounted() { window.addEventListener('scroll', this.hide); } };</script>
  good:
    - path: Clock.vue
      code: |
        <script setup>
        onMounted(() => { timer = setInterval(tick, 1000); });
        onUnmounted(() => clearInterval(timer));
        </script>
