#!/usr/bin/env bash
# Commits a built Action, pushes it as action-vX.Y.Z, and moves vX to it.
# The first tag never moves, so a commit that someone has pinned stays reachable.
set -euo pipefail

usage='Usage: release-action.sh TAG FOLDER REMOTE'
tag=${1:?$usage}
folder=${2:?$usage}
remote=${3:?$usage}

GIT_DIR=$(mktemp -d)
trap 'rm -rf "$GIT_DIR"' EXIT
export GIT_DIR GIT_WORK_TREE=$folder

git init --quiet
git add --all
git -c user.name=Lookgate -c user.email=lookgate@localhost \
  commit --quiet --message "Build the Action of $tag"
git push --quiet --atomic "$remote" "HEAD:refs/tags/action-$tag" "+HEAD:refs/tags/${tag%%.*}"
git rev-parse HEAD
