id: no-self-closing-script
severity: warning
paths:
  - '**/*.{html,htm}'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: ['<script']
why: HTML ignores the slash, so the markup after the tag is taken for the script and never shown.
message: A script tag closes itself, which HTML does not allow
advice: End it with </script>
regex: '^[ \t]*<script\s[^<>]*["''\s](?<AT>/>)[ \t]*\r?$'
fix: '></script>'
examples:
  bad:
    - path: a.html
      code: <script src="app.js"/>
      fixed: <script src="app.js"></script>
  good:
    - { path: a.html, code: '<script src="app.js"></script>' }
    - { path: a.html, code: '<script src="app.js" /></script>' }
