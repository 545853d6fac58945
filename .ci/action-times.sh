#!/usr/bin/env bash
# Prints the time that each way of getting the binary adds to a run of the action. .ci/run does not run this measurement.
# The cache and the release are on this machine and Go is installed, so GitHub's transfers and setup-go come on top.
set -euo pipefail
# shellcheck source=.ci/github/standins.sh
. "$(dirname "$0")/github/standins.sh"

serve_releases
demo_pull_request

# median RUNS INPUT... prints the milliseconds that the action's steps take.
median() {
  for _ in $(seq "$1"); do
    runner action fail-on=never learn=false online=false "${@:2}" 2>"$scratch/errors" | sed -n 's/^the steps took \(.*\) ms$/\1/p' || fail "$(cat "$scratch/errors")"
  done | sort -n | sed -n "$((($1 + 1) / 2))p"
}
megabytes() { du -sm --apparent-size "$1" | cut -f 1; }

cold=$(GOCACHE=$scratch/gocache GOMODCACHE=$scratch/modules median 1)
cached=$(median 11)
publish_release
released=$(median 11)
asset=$release/sweeplint-linux-$(go env GOARCH)
check=$(median 11 "binary=$asset")

echo "The check alone takes $check ms."
echo "| Way | Adds | Downloads |"
echo "|---|---|---|"
echo "| From a release (median of 11) | $((released - check)) ms | $(megabytes "$asset") MiB |"
echo "| From the cache (median of 11) | $((cached - check)) ms | $(megabytes "$STANDIN_CACHE") MiB |"
echo "| Cold, with empty Go caches (one run) | $(((cold - check) / 1000)) s | $(megabytes "$scratch/modules/cache/download") MiB of modules |"
