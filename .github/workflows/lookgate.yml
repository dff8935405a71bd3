# Made from action/workflows by `npm run workflows`. Do not edit.
# Gates pull requests and the merge queue. Require the check "Lookgate", not these jobs.
name: Lookgate

on:
  pull_request:
    # An edit counts only when it changes the target branch.
    types: [opened, synchronize, reopened, edited]
  merge_group:

permissions: {}

# A newer push cancels the run. Any other edit gets a group of its own, and cancels nothing.
concurrency:
  group: lookgate-${{ github.event.action == 'edited' && !github.event.changes.base && github.run_id || github.event.pull_request.number || github.ref }}
  cancel-in-progress: true

jobs:
  # Runs the pull request's code, which can read whatever this job is given: test-only values alone.
  render:
    name: Render
    if: github.event.action != 'edited' || github.event.changes.base
    runs-on: ubuntu-latest
    timeout-minutes: 35
    permissions:
      contents: read
      pull-requests: read # to learn the target branch
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Set up the project's Node, Python and the like here.
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        timeout-minutes: 30
        with:
          job: render

  # Holds the model's key, and runs none of the project's code.
  # Forks and Dependabot get no secrets here, so lookgate-forks.yml reviews and publishes for them.
  review:
    name: Review
    if: >-
      (github.event.action != 'edited' || github.event.changes.base) &&
      (github.event_name == 'merge_group' ||
      (github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]'))
    runs-on: ubuntu-latest
    timeout-minutes: 25
    permissions:
      contents: read
      pull-requests: read # to learn the target branch
    outputs:
      artifact: ${{ steps.lookgate.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        id: lookgate
        timeout-minutes: 20
        with:
          job: review
          model: ${{ vars.LOOKGATE_MODEL }}
          base-url: ${{ vars.OPENAI_BASE_URL }}
          api-key: ${{ secrets.OPENAI_API_KEY }} # zizmor: ignore[secrets-outside-env] an environment would log a deployment on each push

  # Holds the write token, and runs none of the project's code. It also runs after a job that failed.
  publish:
    name: Publish
    needs: [render, review]
    if: ${{ !cancelled() && needs.review.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      checks: write # the check
      contents: write # the pictures' ref, and resolving threads
      pull-requests: write # the comment and the review
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        with:
          job: publish
          mode: ${{ vars.LOOKGATE_MODE }}
          review-artifact: ${{ needs.review.outputs.artifact }}
