#!/usr/bin/env bash
# Installs Temporal's SDK and its CLI, which holds a real server, and runs batches on it.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -x .tools/temporal-cli/bin/temporal ]]; then
  command -v micromamba >/dev/null || {
    echo "These tests get Temporal's server from conda-forge. Install micromamba first." >&2
    exit 1
  }
  micromamba create --quiet --yes --prefix "$PWD/.tools/temporal-cli" --override-channels -c conda-forge temporalio-cli
fi

npm run -s install:temporal
# Without the SDK the package cannot be type-checked, so that happens here.
node_modules/.bin/tsc --noEmit -p packages/temporal
node scripts/bootstrap.mjs exec vitest run --mode temporal "$@"
