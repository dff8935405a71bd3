# Made from action/workflows by `npm run workflows`. Do not edit.
# One round of /lookgate fix. It runs the pull request's code, so it is given no secret.
name: Lookgate proof

on:
  workflow_call:
    inputs:
      request: { type: string, required: true }
      resume: { type: string }
    outputs:
      artifact:
        value: ${{ jobs.prove.outputs.artifact }}
      open:
        value: ${{ jobs.prove.outputs.open }}

permissions: {}

jobs:
  prove:
    name: Prove
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pull-requests: read # to learn the target branch
    outputs:
      artifact: ${{ steps.lookgate.outputs.artifact-id }}
      open: ${{ steps.lookgate.outputs.open }}
    steps:
      # Lookgate fetches the request's commit itself, and builds it outside the workspace.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          persist-credentials: false
      # Set up the project's Node, Python and the like here, as in lookgate.yml.
      - name: Check out the default branch's Lookgate
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.repository.default_branch }}
          path: .github/actions/lookgate
          persist-credentials: false
      - uses: ./.github/actions/lookgate
        id: lookgate
        with:
          job: prove
          request: ${{ inputs.request }}
          resume: ${{ inputs.resume }}
          model: ${{ vars.LOOKGATE_MODEL }}
