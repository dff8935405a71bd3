#!/usr/bin/env bash
# Installs what unpack.sh laid out, and writes `step`, which runs one step of the Action.
set -euo pipefail

home="$RUNNER_TEMP/lookgate"
our_path="$(dirname "$LOOKGATE_NODE"):$PATH"
cd "$home/package"

# First, so that a job whose install fails can still say so.
printf '#!/usr/bin/env bash\nexec %q %q action "$@"\n' \
  "$LOOKGATE_NODE" "$home/package/dist/cli/main.js" > "$home/step"
chmod +x "$home/step"

# npm checks every download against the lockfile, and no package's script runs.
install_packages() {
  if ! npm=$(command -v npm); then
    echo '::error::Lookgate installs itself with npm, which this runner lacks. Add actions/setup-node before it.'
    exit 2
  fi
  # On a project's older Node, npm would silently leave out the native packages.
  PATH="$our_path" "$npm" ci --ignore-scripts --no-audit --no-fund --loglevel=error \
    --prefer-offline --engine-strict=false --include=dev --include=optional --cache "$home/npm"
}

if [ -d src ]; then
  install_packages
  PATH="$our_path" "$LOOKGATE_NODE" scripts/build.js
elif [ "$LOOKGATE_JOB" != command ] && [ "$LOOKGATE_JOB" != offer ]; then
  # Commands need only the bundle, so an override works while the registry is down.
  install_packages
fi
