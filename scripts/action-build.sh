#!/usr/bin/env bash
# Builds the binary at the given path, where neither a release nor the cache has it.
set -euo pipefail
# shellcheck source=scripts/action-lib.sh
. "$(dirname "$0")/action-lib.sh"

rm -f "$1" # the cache also restores an entry whose key only starts with ours
build "$1" '' '' -buildvcs=false
