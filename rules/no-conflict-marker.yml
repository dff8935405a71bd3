id: no-conflict-marker
severity: error
paths:
  - '**'
  # Prose, patches and tests show conflicts on purpose.
  - '!**/*.{md,mdx,markdown,rst,adoc,txt,diff,patch,snap}'
  - '!**/{doc,docs,testdata,__fixtures__}/**'
  - '!**/{test,tests,__tests__,__mocks__,e2e,fixtures,example,examples}/**'
  - '!**/*.{test,spec,stories}.*'
keywords: ['<<<<<<< ']
why: Both sides of a merge are still in the file, so it does not parse or does both things.
message: A merge conflict was left unresolved
advice: Keep the right side and remove the markers
# The labels that git writes. Prompts for models borrow the marker with others.
regex: '^<{7} (?:HEAD|ours|Updated upstream|Temporary merge|[0-9a-f]{7,40})\b.*'
examples:
  bad:
    - "<<<<<<< HEAD\nconst tax = 19;\n=======\nconst tax = 20;\n>>>>>>> rates\n"
    - { path: a.css, code: "<<<<<<< ours\r\n=======\r\na { top: 0 }\r\n>>>>>>> theirs\r\n" }
  good:
    - const start = '<<<<<<< HEAD';
    - "/*\nRates\n=======\n*/"
