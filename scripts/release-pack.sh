#!/usr/bin/env bash
# Lays out a release in a folder, and publishes nothing: lookgate.tgz for npm, action/ for the
# Action's tags, and notes.md.
set -euo pipefail
cd "$(dirname "$0")/.."

tag=${1:?Usage: release-pack.sh TAG FOLDER}
out=${2:?Usage: release-pack.sh TAG FOLDER}
version=$(node --print 'require("./package.json").version')

if [ "$tag" != "v$version" ]; then
  echo "The tag is $tag, but package.json has the version $version. Tag a commit where they agree." >&2
  exit 2
fi
notes=$(awk -v heading="## $version" '/^## / { inside = $0 == heading; next } inside' CHANGELOG.md)
if [ -z "$notes" ]; then
  echo "CHANGELOG.md has nothing under \"## $version\". Write that section and tag again." >&2
  exit 2
fi

root=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir "$out"
echo "$notes" > "$out/notes.md"
npm pack --silent --pack-destination "$scratch"
mv "$scratch"/lookgate-*.tgz "$out/lookgate.tgz"

# The released Action is the one that `init` copies into a repository.
git init --quiet "$scratch/project"
(cd "$scratch/project" && node "$root/dist/cli/main.js" init > /dev/null)
cp -R "$scratch/project/.github/actions/lookgate" "$out/action"
cp LICENSE "$out/action"
