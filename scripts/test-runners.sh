#!/usr/bin/env bash
# Installs the real test runners whose reports DevFlow reads, and runs their tests. One that is missing is skipped.
set -euo pipefail
cd "$(dirname "$0")/.."

npm install --prefix .tools/runners --no-audit --no-fund --silent \
  @playwright/test@1 ava@6 c8@12 cross-env@10 jest@30 mocha@11 npm-run-all2@7 nyc@18 tap@21 tsx@4
npm install --prefix .tools/old-runners --no-audit --no-fund --silent mocha@3

if command -v apt-get >/dev/null; then
  packages=(make cmake python3-pytest golang-go ruby-rspec ruby-minitest rake phpunit gradle junit4 maven
    libsurefire-java libmaven-compiler-plugin-java libmaven-resources-plugin-java)
  command -v cargo >/dev/null || packages+=(cargo)
  as_root=$( ((EUID == 0)) || echo "sudo -n")
  { $as_root apt-get update -qq && $as_root apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null; } ||
    echo "Could not install Debian's runners; their tests will be skipped." >&2
fi

node scripts/bootstrap.mjs exec vitest run --mode runners "$@"
