#!/usr/bin/env bash
# The release script must give four binaries, of which this machine's is static and knows its version.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

bash "$project/scripts/release.sh" "$scratch/dist"
expect 0 '^4$' grep -cE 'sweeplint-(linux|darwin)-(amd64|arm64)$' "$scratch/dist/SHA256SUMS"
own=$scratch/dist/sweeplint-$(go env GOOS)-$(go env GOARCH)
expect 0 '^sweeplint [0-9]+\.[0-9]+\.[0-9]+' "$own" version
expect 1 'not a dynamic executable' ldd "$own"
