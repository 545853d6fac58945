#!/usr/bin/env bash
# Tests that the GitHub action gets the right binary in each of three ways: by a build, from the cache and from a release.
set -euo pipefail
# shellcheck source=.ci/github/standins.sh
. "$(dirname "$0")/github/standins.sh"

serve_releases
demo_pull_request

# With learn=false, the action uses the cache only for the binary.
step "cold: it builds, and saves the binary although the check fails"
GOOS=plan9 GOFLAGS=-mod=vendor expect 1 "$finding" runner action learn=false
used cache/restore setup-go cache/save
expect 0 '^\| error \| sweep-label \|' cat "$GITHUB_STEP_SUMMARY"

step "from the cache"
expect 1 "$finding" runner action learn=false
used cache/restore
STANDIN_ACTION_REPOSITORY='' expect 1 'the action is a local one' runner action learn=false
used cache/restore

step "from a release"
publish_release
asset=$release/sweeplint-linux-$(go env GOARCH)
expect 1 "$finding" runner action learn=false
used

# GitHub unpacks the action elsewhere, and a later commit that changes only docs or tests must still use the release.
export STANDIN_ACTION=$scratch/action
mkdir "$STANDIN_ACTION"
tar -c -C "$project" --exclude=./.git --exclude=./dist . | tar -x -C "$STANDIN_ACTION"
echo more | tee -a "$STANDIN_ACTION"/{README.md,docs/checking.md,internal/e2e/docs_test.go} >/dev/null
expect 1 '^verified sweeplint-linux-' runner action learn=false
used

step "a wrong checksum is refused"
mv "$asset" "$scratch/asset"
printf '#!/bin/sh\ntouch "%s"\n' "$scratch/ran" >"$asset"
expect 2 '^::error::sweeplint-linux-.* does not have the checksum' runner action learn=false
used
if [ -e "$scratch/ran" ] || [ -e "$RUNNER_TEMP/sweeplint-bin/sweeplint" ]; then fail "the wrong binary was run or kept"; fi

step "a release without its binary leaves it to the cache"
rm "$asset"
expect 1 "$finding" runner action learn=false
used cache/restore
mv "$scratch/asset" "$asset"

step "other source takes neither the release nor the cached binary"
sed -i 's/^func main() {/func main() { println("of other source");/' "$STANDIN_ACTION/cmd/sweeplint/main.go"
expect 1 '^of other source' runner action learn=false
used cache/restore setup-go cache/save
STANDIN_ACTION=$project

step "the source's hash covers every file that the build reads"
# shellcheck disable=SC2016 # the $ signs belong to the Go template
files='{{if and .Module .Module.Main}}{{range .GoFiles}}{{println $.Dir .}}{{end}}{{range .EmbedFiles}}{{println $.Dir .}}{{end}}{{end}}'
go list -C "$project" -deps -f "$files" ./cmd/sweeplint | sed -E "s,^$project(.*) ,.\1/," >"$scratch/read"
printf './%s\n' go.mod go.sum >>"$scratch/read"
expect 0 '^\./schema/.*\.json$' cat "$scratch/read"
missed=$(cut -c 67- "$release/SOURCES" | sort | comm -13 - <(sort -u "$scratch/read"))
[ -z "$missed" ] || fail "the hash leaves out: $missed"

step "on macOS, where there may be no sha256sum"
mkdir "$scratch/macos"
for program in bash dirname find sort xargs shasum cut mkdir rm sed mktemp curl awk chmod mv; do
  ln -s "$(command -v "$program")" "$scratch/macos"
done
expect 0 '^verified sweeplint-darwin-arm64 ' env PATH="$scratch/macos" RUNNER_OS=macOS RUNNER_ARCH=ARM64 ACTION_REPOSITORY=acme/sweeplint \
  GITHUB_PATH=/dev/null GITHUB_OUTPUT=/dev/null bash "$project/scripts/action-download.sh"
