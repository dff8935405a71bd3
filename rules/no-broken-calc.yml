id: no-broken-calc
severity: warning
paths: ['**/*.{css,vue,svelte,html,htm}']
keywords: [calc(]
why: In calc(), + and - need a space on both sides. Without it the browser drops the declaration.
message: A + or - in calc() lacks its spaces
advice: Put a space on both sides of the operator
# A declaration only: utility classes such as w-[calc(100%-2rem)] are given their spaces later.
regex: ':[ \t]*calc\([ \t]*(?:[\d.]+(?:%|[a-z]{2,4})|var\(--[\w-]+\))(?:[+-][ \t]*|[ \t]+[+-])(?:[\d.]|var\()'
examples:
  bad:
    - { path: a.css, code: 'a { width: calc(100%-20px); }' }
    - { path: a.css, code: 'a { height: calc(100vh -var(--bar)); }' }
  good:
    - { path: a.css, code: 'a { width: calc(100% - 20px); top: calc(-1 * var(--gap-2)); }' }
    - { path: a.html, code: '<p class="md:w-[calc(100%-2rem)]"></p>' }
