#!/usr/bin/env bash
# install.sh GROUP... installs the missing tools of each group: linters, programs (which sweeplint is tested against) or nvim.
# No tool is added to the project's go.mod.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

# apt_install PACKAGE... installs the Debian packages that are missing.
apt_install() {
  local package missing=() sudo=(env DEBIAN_FRONTEND=noninteractive)
  for package; do
    dpkg-query -W -f='${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo "${sudo[@]}")
  "${sudo[@]}" apt-get update -qq
  "${sudo[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# has PROGRAM VERSION succeeds if that version of a Go program is already built.
has() { go version -m "$tools/$1" 2>/dev/null | grep -qE "^\s+(mod|dep)\s+\S*$1\S*\s+$2\s"; }

install_linters() {
  command -v shellcheck >/dev/null || apt_install shellcheck
  has golangci-lint v2.15.0 || GOBIN=$tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
}

install_programs() {
  apt_install curl docker-registry gcc git libc6-dev perl pre-commit python3 python3-yaml skopeo
  command -v npm >/dev/null || apt_install nodejs npm
  has actionlint v1.7.12 || GOBIN=$tools go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
  # reviewdog's go.mod does not allow go install, so reviewdog is built as a tool of a scratch module.
  has reviewdog v0.20.3 || (
    cd "$scratch"
    go mod init scratch
    go get -tool github.com/reviewdog/reviewdog/cmd/reviewdog@v0.20.3
    go build -o "$tools/reviewdog" github.com/reviewdog/reviewdog/cmd/reviewdog
  )
}

# Neovim comes from conda-forge, since Debian 12's version is too old for the set-up in docs/editors.md.
install_nvim() {
  [ ! -x "$tools/nvim/bin/nvim" ] || return 0
  command -v micromamba >/dev/null || fail "install micromamba, or unpack Neovim 0.11 or later into $tools/nvim"
  micromamba create -y -q -p "$tools/nvim" --override-channels -c conda-forge nvim=0.12 >/dev/null
}

[ $# -gt 0 ] || fail "name what to install: linters, programs or nvim"
mkdir -p "$tools"
for group; do
  "install_$group"
done
