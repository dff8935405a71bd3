id: no-bare-custom-property
severity: warning
paths: ['**/*.{css,scss,less,vue,svelte}']
keywords: [': --', ':--']
why: Without var() the name is not a value, and the browser drops the declaration.
message: A custom property is used without var()
advice: Write var(--name)
# Only properties that cannot take a name of this shape, as anchors and timelines can.
regex: '(?:^|[{;])[ \t]*(?:(?:background-|border-|outline-)?color|background|fill|stroke|(?:min-|max-)?(?:width|height)|(?:margin|padding)(?:-\w+)?|gap|font-(?:size|weight)|border-radius|box-shadow|z-index):[ \t]*(?<AT>--[\w-]+)[ \t]*(?:!important)?[;}]'
fix: var($1)
examples:
  bad:
    - { path: a.css, code: 'a { color: --brand; }', fixed: 'a { color: var(--brand); }' }
    - { path: a.scss, code: "a {\n  margin-top: --gap;\n}" }
  good:
    - { path: a.css, code: 'a { color: var(--brand); }' }
    - { path: a.css, code: 'a { anchor-name: --menu; transition-property: --angle; }' }
    - { path: a.css, code: 'a { color: --tint(red); }' }
