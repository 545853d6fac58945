#!/usr/bin/env bash
# Builds the binary at the given path, for the case that neither a release nor the cache has the binary.
set -euo pipefail
# shellcheck source=scripts/action-lib.sh
. "$(dirname "$0")/action-lib.sh"

rm -f "$1" # the cache may have restored another binary, whose key only starts with the wanted key
build "$1" '' '' -buildvcs=false
