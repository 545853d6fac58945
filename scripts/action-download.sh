#!/usr/bin/env bash
# The action's first step: take the binary from a release that was built from exactly this source.
# The step's outputs are the binary's path, its cache key, and whether the binary was downloaded.
set -euo pipefail
# shellcheck source=scripts/action-lib.sh
. "$(dirname "$0")/action-lib.sh"

binary=$RUNNER_TEMP/sweeplint-bin/sweeplint
source_hash=$(list_sources | checksum)
mkdir -p "$(dirname "$binary")"
rm -f "$binary" # an earlier step of the job may have used another version
dirname "$binary" >>"$GITHUB_PATH" # the job's later steps find sweeplint on the PATH
printf 'binary=%s\nkey=sweeplint-%s-%s-%s\n' "$binary" "$RUNNER_OS" "$RUNNER_ARCH" "$source_hash" >>"$GITHUB_OUTPUT"

# do_without REASON ends this step without a download, so that the binary comes from the cache or a build.
do_without() {
  echo "no released binary: $1"
  exit 0
}

[ -n "${ACTION_REPOSITORY:-}" ] || do_without "the action is a local one"
case $RUNNER_OS-$RUNNER_ARCH in
Linux-X64) asset=sweeplint-linux-amd64 ;;
Linux-ARM64) asset=sweeplint-linux-arm64 ;;
macOS-X64) asset=sweeplint-darwin-amd64 ;;
macOS-ARM64) asset=sweeplint-darwin-arm64 ;;
*) do_without "none is built for $RUNNER_OS on $RUNNER_ARCH" ;;
esac

# The tag comes from the source and not from the action's ref, so a pinned commit finds its release too.
tag=$(release_tag)
release="release $tag of $ACTION_REPOSITORY"
work=$(mktemp -d "$RUNNER_TEMP/sweeplint.XXXXXX")
trap 'rm -rf "$work"' EXIT

download() {
  curl --fail --silent --show-error --location --connect-timeout 10 --max-time 60 --retry 2 --retry-max-time 20 \
    --output "$work/$1" "$GITHUB_SERVER_URL/$ACTION_REPOSITORY/releases/download/$tag/$1" ||
    do_without "cannot download $1 from $release"
}
listed() { awk -v name="$1" '$2 == name { print $1 }' "$work/SHA256SUMS"; }

download SHA256SUMS
[ "$(listed SOURCES)" = "$source_hash" ] || do_without "$release was built from other source"
download "$asset"
if [ "$(checksum <"$work/$asset")" != "$(listed "$asset")" ]; then
  echo "::error::$asset does not have the checksum that $release lists, so it was not run; find out who changed that release, and publish a new one or delete it"
  exit 2
fi
chmod +x "$work/$asset"
mv "$work/$asset" "$binary"
echo "downloaded=true" >>"$GITHUB_OUTPUT"
echo "verified $asset from $release"
