#!/usr/bin/env bash
# release.sh [FOLDER [TAG]] builds static binaries for Linux and macOS into FOLDER or dist/, with a list of the
# source files and SHA256SUMS. TAG must match the version in the source, since the action downloads by that version.
set -euo pipefail
# shellcheck source=scripts/action-lib.sh
. "$(dirname "$0")/action-lib.sh"

if [ $# -gt 1 ] && [ "$2" != "$(release_tag)" ]; then
  echo "the tag is $2 and the source says $(release_tag); set release in internal/cli/info.go, and tag that commit" >&2
  exit 2
fi
sources=$(list_sources)
mkdir -p "${1:-dist}"
cd "${1:-dist}"
echo "$sources" >SOURCES
for system in linux darwin; do
  for arch in amd64 arm64; do
    build "$PWD/sweeplint-$system-$arch" "$system" "$arch"
  done
done
"${sha256[@]}" SOURCES sweeplint-* | tee SHA256SUMS
