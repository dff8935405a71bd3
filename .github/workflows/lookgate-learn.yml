# Made from action/workflows by `npm run workflows`. Do not edit.
# Carries out /lookgate learn. Neither job runs any of the project's code.
name: Lookgate learn

on:
  workflow_call:
    inputs:
      request: { type: string, required: true }
    secrets:
      api-key: { required: false }

permissions: {}

jobs:
  # Holds the model's key, and no token that writes.
  draft:
    name: Draft the rule
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: read # the lesson
    outputs:
      draft: ${{ steps.lookgate.outputs.draft }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        id: lookgate
        with:
          job: draft
          request: ${{ inputs.request }}
          model: ${{ vars.LOOKGATE_MODEL }}
          base-url: ${{ vars.OPENAI_BASE_URL }}
          api-key: ${{ secrets.api-key }} # zizmor: ignore[secrets-outside-env] an environment would log a deployment on each lesson

  # Holds the write token, and commits only a rule or config file. It answers whatever came before.
  offer:
    name: Offer the rule
    needs: draft
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # the branch
      pull-requests: write # its pull request, and the answer
    steps:
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        with:
          job: offer
          request: ${{ inputs.request }}
          draft: ${{ needs.draft.outputs.draft }}
