#!/usr/bin/env bash
# Runs the race detector on the packages that start goroutines or use locks, and on the end-to-end tests of concurrent commands.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

cd "$project"
# By default, a program that is built with -race waits a second before it exits.
export GORACE=atexit_sleep_ms=0
# Property tests run 20 cases here, since the step tests runs all 100 without the slow race detector.
export RAPID_CHECKS=20

concurrency='^\s*go \w|\.Go\(|parallel\.(Map|Start)|sync\.(RW)?Mutex|atomic\.'
mapfile -t packages < <(grep -rlE "$concurrency" --include='*.go' --exclude='*_test.go' --exclude-dir=testdata . | xargs -n 1 dirname | sort -u)
go test -race -vet=off "${packages[@]}"

# Each of these scripts runs rules, commits, registry requests or engine sources side by side.
scripts=(audit bump-online changes fix-and-diff github-many-findings learn linked-recipe online-check pin plan resolve summary-for-the-reviewer)
for name in "${scripts[@]}"; do
  [ -f "testdata/script/$name.txtar" ] || fail "there is no script $name; update the list in .ci/race.sh"
done
pattern=$(IFS='|' && echo "${scripts[*]}")
go test -race -vet=off ./internal/e2e -run "^TestScripts\$/^($pattern)\$|^TestASignal"
