# Made from action/workflows by `npm run workflows`. Do not edit.
# Carries out /lookgate fix. A model is asked about what is still open, three times at most.
name: Lookgate fix

on:
  workflow_call:
    inputs:
      request: { type: string, required: true }
    secrets:
      api-key: { required: false }

permissions: {}

jobs:
  prove-0:
    permissions: &read
      contents: read
      pull-requests: read # to learn the target branch
    uses: ./.github/workflows/lookgate-prove.yml
    with:
      request: ${{ inputs.request }}

  # Holds the model's key, and runs none of the project's code.
  ask-1:
    needs: prove-0
    if: needs.prove-0.outputs.open == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions: *read
    outputs: &answers
      artifact: ${{ steps.lookgate.outputs.artifact-id }}
      open: ${{ steps.lookgate.outputs.open }}
    steps: &ask
      - &checkout
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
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
          job: ask
          request: ${{ inputs.request }}
          resume: ${{ join(needs.*.outputs.artifact) }}
          model: ${{ vars.LOOKGATE_MODEL }}
          base-url: ${{ vars.OPENAI_BASE_URL }}
          api-key: ${{ secrets.api-key }} # zizmor: ignore[secrets-outside-env] an environment would log a deployment on each fix

  prove-1:
    needs: ask-1
    if: needs.ask-1.outputs.open == 'true'
    permissions: *read
    uses: ./.github/workflows/lookgate-prove.yml
    with: &resume
      request: ${{ inputs.request }}
      resume: ${{ join(needs.*.outputs.artifact) }}

  ask-2:
    needs: prove-1
    if: needs.prove-1.outputs.open == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions: *read
    outputs: *answers
    steps: *ask

  prove-2:
    needs: ask-2
    if: needs.ask-2.outputs.open == 'true'
    permissions: *read
    uses: ./.github/workflows/lookgate-prove.yml
    with: *resume

  ask-3:
    needs: prove-2
    if: needs.prove-2.outputs.open == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions: *read
    outputs: *answers
    steps: *ask

  prove-3:
    needs: ask-3
    if: needs.ask-3.outputs.open == 'true'
    permissions: *read
    uses: ./.github/workflows/lookgate-prove.yml
    with: *resume

  # Holds the write token, and runs none of the project's code. It answers whatever came before.
  push:
    needs: [prove-0, ask-1, prove-1, ask-2, prove-2, ask-3, prove-3]
    if: always()
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      checks: read # the findings that were shown
      contents: write # the fix's branch, and the pictures' ref
      pull-requests: write # the fix's pull request, and the answer
    steps:
      - *checkout
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        with:
          job: push
          request: ${{ inputs.request }}
          # The last job that finished.
          resume: >-
            ${{ needs.prove-3.outputs.artifact ||
            (needs.ask-3.result == 'success' && needs.ask-3.outputs.artifact) ||
            needs.prove-2.outputs.artifact ||
            (needs.ask-2.result == 'success' && needs.ask-2.outputs.artifact) ||
            needs.prove-1.outputs.artifact ||
            (needs.ask-1.result == 'success' && needs.ask-1.outputs.artifact) ||
            needs.prove-0.outputs.artifact }}
