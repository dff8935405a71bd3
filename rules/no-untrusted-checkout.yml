id: no-untrusted-checkout
severity: warning
paths: ['.github/workflows/*.{yml,yaml}']
keywords: [pull_request_target]
why: A pull_request_target job holds secrets and a write token, and here it runs the code of any fork.
message: A privileged workflow checks out a pull request's code and runs it
advice: Build under pull_request, and hand the result to a separate privileged workflow
regex: "^(?:on:.*|[ \\t-]*)\\bpull_request_target\\b[^\\n]*\\n(?:[^\\n]*\\n)*?\
  [ \\t]*(?<AT>ref:.*(?:pull_request\\.head\\.(?:sha|ref)|github\\.head_ref|refs/pull/).*)\\r?\\n(?:[^\\n]*\\n)*?\
  [ \\t-]*(?:run: *)?(?:npm|pnpm|yarn|bun|npx|make|pip|cargo|\\./)"
examples:
  bad:
    - path: .github/workflows/a.yml
      code: |
        on: pull_request_target
        jobs:
          test:
            steps:
              - uses: actions/checkout@v7
                with:
                  ref: ${{ github.event.pull_request.head.sha }}
              - run: npm test
  good:
    - path: .github/workflows/a.yml
      code: |
        on: pull_request_target
        jobs:
          label:
            steps:
              - uses: actions/checkout@v7
              - run: npm run label
    - path: .github/workflows/a.yml
      code: |
        # Not pull_request_target
        on: pull_request
        jobs:
          test:
            steps:
              - uses: actions/checkout@v7
                with:
                  ref: ${{ github.event.pull_request.head.sha }}
              - run: npm test
