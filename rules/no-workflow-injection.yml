id: no-workflow-injection
severity: warning
paths: ['.github/workflows/*.{yml,yaml}', '**/action.{yml,yaml}']
keywords: [github.event., github.head_ref]
why: The expression is pasted into the script before it runs, so whoever writes the text can run commands.
message: Text that an outsider controls is pasted into a script
advice: Pass it through env and read the variable in quotes
# A script is the rest of its key's line, and the lines that are indented deeper than the key.
# RE2 cannot compare two indentations, so each usual depth is spelled out.
regex: "^(?:\
  [ -]*(?:run|script):\
  |[ -]{4}(?:run|script):[^\\n]*\\n(?: {5}[^\\n]*\\n| {0,4}\\r?\\n)*? {5}\
  |[ -]{6}(?:run|script):[^\\n]*\\n(?: {7}[^\\n]*\\n| {0,6}\\r?\\n)*? {7}\
  |[ -]{8}(?:run|script):[^\\n]*\\n(?: {9}[^\\n]*\\n| {0,8}\\r?\\n)*? {9}\
  |[ -]{10}(?:run|script):[^\\n]*\\n(?: {11}[^\\n]*\\n| {0,10}\\r?\\n)*? {11}\
  |[ -]{12}(?:run|script):[^\\n]*\\n(?: {13}[^\\n]*\\n| {0,12}\\r?\\n)*? {13}\
  ).*?(?<AT>\\$\\{\\{\\s*github\\.(?:head_ref|event\\.(?:\
  (?:issue|pull_request|discussion|comment|review)\\.(?:title|body)\
  |pull_request\\.head\\.(?:ref|label)\
  |(?:workflow_run\\.)?head_commit\\.(?:message|author\\.\\w+)\
  |workflow_run\\.(?:head_branch|display_title)\
  ))\\s*(?:\\}\\}|\\|\\|))"
examples:
  bad:
    - path: .github/workflows/a.yml
      code: '      - run: echo "${{ github.event.issue.title }}"'
    - path: .github/workflows/a.yml
      code: |
        jobs:
          build:
            steps:
              - run: |
                  git fetch
                  git checkout ${{ github.head_ref }}
  good:
    - path: .github/workflows/a.yml
      code: |
        jobs:
          build:
            steps:
              - run: |
                  echo "$TITLE"
                env:
                  TITLE: ${{ github.event.issue.title }}
    - path: .github/workflows/a.yml
      code: '      - run: echo ${{ github.event.issue.number }}'
