#!/usr/bin/env bash
# Puts Lookgate outside the workspace, where the project's .npmrc and node_modules cannot reach it.
set -euo pipefail

case "$LOOKGATE_JOB" in
  render | review | publish | command | prove | ask | push | draft | offer) ;;
  *)
    echo '::error::The input "job" must be render, review, publish, command, prove, ask, push, draft or offer.'
    exit 2
    ;;
esac

home="$RUNNER_TEMP/lookgate"
rm -rf "$home"
mkdir -p "$home/package"
cd "$home/package"

if [ -f "$GITHUB_ACTION_PATH/lookgate.tgz" ]; then
  tar -xzf "$GITHUB_ACTION_PATH/lookgate.tgz"
  cp dist/runtime/manifest.json package.json
  cp dist/runtime/lockfile.json package-lock.json
else
  for source in package.json package-lock.json tsconfig.json posters rules scripts src; do
    cp -R "$GITHUB_ACTION_PATH/$source" .
  done
fi

echo "lockfile=$(git hash-object package-lock.json)" >> "$GITHUB_OUTPUT"
