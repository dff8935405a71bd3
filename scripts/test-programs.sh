#!/usr/bin/env bash
# Gets those programs of the App's tests that are not on the PATH. test/support/programs.ts finds them.
set -euo pipefail

tools="${XDG_CACHE_HOME:-$HOME/.cache}/lookgate-test-tools"
mkdir -p "$tools/bin"

provide() {
  local program=$1 package=$2
  local prefix="$tools/${package/=/-}"
  if command -v "$program" > /dev/null; then return; fi
  if [ ! -x "$prefix/bin/$program" ]; then
    micromamba create --quiet --yes --prefix "$prefix" \
      --override-channels --channel conda-forge "$package" || {
      # The other tests can still run.
      echo "The tests that need $program will fail. Install it, or micromamba: https://mamba.readthedocs.io" >&2
      return
    }
  fi
  # The program alone: its package's other commands must not hide the machine's.
  ln -sf "$prefix/bin/$program" "$tools/bin/$program"
}

provide bwrap bubblewrap=0.11.1
provide redis-server redis-server=8.8.0
provide weed seaweedfs=4.18
