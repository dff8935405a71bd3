# Made from action/workflows by `npm run workflows`. Do not edit.
# Answers /lookgate in comments. It has no concurrency group, which would drop commands.
name: Lookgate commands

# lookgate-forks.yml reads the number from this name.
run-name: ${{ github.event.pull_request && github.event.pull_request.head.repo.full_name != github.repository && format('Lookgate relay for pull request {0}', github.event.pull_request.number) || 'Lookgate command' }}

on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

permissions: {}

jobs:
  command:
    name: Answer a command
    if: >-
      contains(github.event.comment.body, '/lookgate') && github.event.comment.user.type != 'Bot' &&
      (github.event.issue.pull_request || github.event.pull_request.head.repo.full_name == github.repository)
    runs-on: ubuntu-latest
    timeout-minutes: 10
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

  # A reply in a thread of a fork's pull request gets a read-only token. The end of this job starts
  # lookgate-forks.yml, which can answer.
  relay:
    name: Relay a command
    if: >-
      contains(github.event.comment.body, '/lookgate') && github.event.comment.user.type != 'Bot' &&
      github.event.pull_request && github.event.pull_request.head.repo.full_name != github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 1
    steps:
      - run: echo 'The workflow "Lookgate for forks" answers this command.'
