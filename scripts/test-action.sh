#!/usr/bin/env bash
# Lints the workflows and runs them under act. Needs micromamba, and the registry for the Action's install.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(act=0.2.87 actionlint=1.7.12 zizmor=1.23.1 nodejs=24 git-lfs)

if [ -z "${LOOKGATE_TEST_TOOLS:-}" ]; then
  name=$(echo "${packages[*]}" | tr ' =' '--')
  export LOOKGATE_TEST_TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/lookgate-test-tools/$name"
fi

if [ ! -x "$LOOKGATE_TEST_TOOLS/bin/act" ]; then
  if ! command -v micromamba > /dev/null; then
    echo "These tests get ${packages[*]} with micromamba. Install it: https://mamba.readthedocs.io" >&2
    exit 2
  fi
  micromamba create --quiet --yes --prefix "$LOOKGATE_TEST_TOOLS" \
    --override-channels --channel conda-forge "${packages[@]}"
fi

npm run pretest
npx vitest run --mode act "$@"
