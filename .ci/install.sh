#!/usr/bin/env bash
# Installs the programs that CI needs and that are missing. None of them enters the product's go.mod.
# With the argument quick, it installs only the linters.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

missing=()
command -v shellcheck >/dev/null || missing+=(shellcheck)
if [ "${1:-}" != quick ]; then
  for package in curl docker-registry gcc git libc6-dev perl pre-commit python3 python3-yaml skopeo; do
    dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  command -v npm >/dev/null || missing+=(nodejs npm)
fi
if [ ${#missing[@]} -gt 0 ]; then
  sudo=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || sudo=(sudo "${sudo[@]}")
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
fi

# has PROGRAM VERSION tells whether that version is built already.
has() { go version -m "$tools/$1" 2>/dev/null | grep -qE "^\s+(mod|dep)\s+\S*$1\S*\s+$2\s"; }

mkdir -p "$tools"
has golangci-lint v2.15.0 || GOBIN=$tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
[ "${1:-}" != quick ] || exit 0

if [ ! -x "$tools/nvim/bin/nvim" ]; then
  # Debian 12's Neovim is too old for the manual's set-up.
  command -v micromamba >/dev/null || fail "install micromamba, or unpack Neovim 0.11 or later into $tools/nvim"
  micromamba create -y -q -p "$tools/nvim" --override-channels -c conda-forge nvim=0.12 >/dev/null
fi
has actionlint v1.7.12 || GOBIN=$tools go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
if ! has reviewdog v0.20.3; then
  # Its go.mod does not allow go install, so it is built as a tool of a scratch module.
  cd "$scratch"
  go mod init scratch
  go get -tool github.com/reviewdog/reviewdog/cmd/reviewdog@v0.20.3
  go build -o "$tools/reviewdog" github.com/reviewdog/reviewdog/cmd/reviewdog
fi
