# Publishes a version tag. docs/releasing.md has the steps.
name: Release

on:
  push:
    tags: ['v[0-9]+.[0-9]+.[0-9]+']

permissions: {}

concurrency: release

jobs:
  ci:
    name: CI
    permissions:
      contents: read
    uses: ./.github/workflows/ci.yml

  # The dependencies' code runs here, so this job can publish nothing and restores no cache.
  pack:
    name: Pack
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: read
    outputs:
      artifact: ${{ steps.upload.outputs.artifact-id }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - name: Name the repository, which npm compares with the provenance
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: bash scripts/release-pack.sh "$GITHUB_REF_NAME" "$RUNNER_TEMP/release"
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        id: upload
        with:
          name: release
          path: ${{ runner.temp }}/release
          include-hidden-files: true
          if-no-files-found: error

  npm:
    name: Publish to npm
    needs: [ci, pack]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    environment: release
    permissions:
      id-token: write # trusted publishing, and the provenance
    steps:
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          # Trusted publishing needs npm 11.5.1 or later.
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          artifact-ids: ${{ needs.pack.outputs.artifact }}
          path: release
      - run: npm publish ./release/lookgate.tgz --provenance --access public

  action:
    name: Tag the Action
    needs: [pack, npm]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # the tags
    outputs:
      commit: ${{ steps.push.outputs.commit }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          sparse-checkout: scripts
          persist-credentials: false
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          artifact-ids: ${{ needs.pack.outputs.artifact }}
          path: release
      - name: Push the built Action, and move its major tag
        id: push
        run: |
          gh auth setup-git
          commit=$(bash scripts/release-action.sh "$GITHUB_REF_NAME" "$PWD/release/action" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          echo "commit=$commit" >> "$GITHUB_OUTPUT"
        env:
          GH_TOKEN: ${{ github.token }}

  announce:
    name: Write the release page
    needs: [pack, action]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # the release
    steps:
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          artifact-ids: ${{ needs.pack.outputs.artifact }}
      - run: |
          printf '\nTo use the built Action:\n\n    lookgate init --action %s@%s\n' "$GITHUB_REPOSITORY" "$COMMIT" >> notes.md
          gh release create "$GITHUB_REF_NAME" lookgate.tgz --repo "$GITHUB_REPOSITORY" --verify-tag --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
          COMMIT: ${{ needs.action.outputs.commit }}
