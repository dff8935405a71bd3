# Made from action/workflows by `npm run workflows`. Do not edit.
# Finishes what a run with a read-only token could not: those of forks and of Dependabot.
# It checks out the default branch alone. The pull request's commits and report are only read,
# until a writer asks for a fix: lookgate-prove.yml then runs that commit, with no secret.
name: Lookgate for forks

on: # zizmor: ignore[dangerous-triggers] no job with a secret or a write token runs the pull request
  workflow_run:
    workflows: [Lookgate, Lookgate commands]
    types: [completed]

permissions: {}

# A later result for the same commit replaces an earlier one. Nothing else cancels a run.
concurrency:
  group: lookgate-forks-${{ github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'skipped' && format('{0}-{1}-{2}', github.event.workflow_run.head_repository.id, github.event.workflow_run.head_branch, github.event.workflow_run.head_sha) || github.run_id }}
  cancel-in-progress: true

jobs:
  review:
    name: Review
    # The runs in which lookgate.yml skipped its review. A re-run keeps its first actor in both files.
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      contains(fromJSON('["success", "failure", "cancelled", "timed_out"]'), github.event.workflow_run.conclusion) &&
      (github.event.workflow_run.head_repository.full_name != github.repository ||
      github.event.workflow_run.actor.login == 'dependabot[bot]')
    runs-on: ubuntu-latest
    timeout-minutes: 25
    permissions:
      contents: read
      pull-requests: read # to find the pull request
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

  publish:
    name: Publish
    needs: review
    if: ${{ !cancelled() && needs.review.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      actions: read # the render's report, from the other run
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

  command:
    name: Answer a relayed command
    if: >-
      github.event.workflow_run.event == 'pull_request_review_comment' &&
      github.event.workflow_run.conclusion == 'success' &&
      startsWith(github.event.workflow_run.display_title, 'Lookgate relay for pull request ')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    # One at a time. Each answers every waiting command, so a dropped one loses nothing.
    concurrency: ${{ github.event.workflow_run.display_title }}
    permissions:
      actions: write # /lookgate review re-runs the gate
      checks: write # the check
      contents: write # resolving threads
      pull-requests: write # the answer
    outputs:
      request: ${{ steps.lookgate.outputs.request }}
      lessons: ${{ steps.lookgate.outputs.lessons }}
    steps:
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        id: lookgate
        with:
          job: command
          mode: ${{ vars.LOOKGATE_MODE }}

  fix:
    name: Fix
    needs: command
    if: ${{ !cancelled() && needs.command.result != 'skipped' && needs.command.outputs.request }}
    permissions:
      checks: read # for the job that pushes alone
      contents: write # likewise
      pull-requests: write # likewise
    uses: ./.github/workflows/lookgate-fix.yml
    with:
      request: ${{ needs.command.outputs.request }}
    secrets:
      api-key: ${{ secrets.OPENAI_API_KEY }}

  learn:
    name: Learn
    needs: command
    if: ${{ !cancelled() && needs.command.result != 'skipped' && needs.command.outputs.lessons }}
    strategy:
      fail-fast: false
      matrix:
        # act works out a matrix before the condition, so it must be valid with no lessons too.
        request: ${{ fromJSON(needs.command.result != 'skipped' && needs.command.outputs.lessons || '[""]') }}
    permissions:
      contents: write # for the job that offers alone
      pull-requests: write # likewise
    uses: ./.github/workflows/lookgate-learn.yml
    with:
      request: ${{ matrix.request }}
    secrets:
      api-key: ${{ secrets.OPENAI_API_KEY }}
