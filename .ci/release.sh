#!/usr/bin/env bash
# Tests that the release workflow publishes four binaries with checksums, and that the native binary is static and prints its version.
set -euo pipefail
# shellcheck source=.ci/github/standins.sh
. "$(dirname "$0")/github/standins.sh"

# A fake gh command copies the files that the workflow publishes.
mkdir "$scratch/gh" "$scratch/published"
cat >"$scratch/gh/gh" <<SCRIPT
#!/bin/sh
echo "gh \$1 \$2 \$3 in \$GH_REPO with \$GH_TOKEN"
for word; do [ ! -f "\$word" ] || cp "\$word" "$scratch/published"; done
SCRIPT
chmod +x "$scratch/gh/gh"
push_tag() { GITHUB_REF_NAME=$1 PATH=$scratch/gh:$PATH runner job .github/workflows/release.yml release; }

cd "$project"
version=$(project_version)
expect 2 "the tag is v9$version and the source says v$version;" push_tag "v9$version"
[ -z "$(ls "$scratch/published")" ] || fail "a tag that the source does not state was published"
expect 0 "^gh release create v$version in acme/bench with the-token$" push_tag "v$version"

cd "$scratch/published"
expect 0 '^SOURCES: OK$' sha256sum --check --strict SHA256SUMS
expect 0 '^4$' grep -cE 'sweeplint-(linux|darwin)-(amd64|arm64)$' SHA256SUMS
own=./sweeplint-$(go env GOOS)-$(go env GOARCH)
expect 0 "^sweeplint $version" "$own" version
expect 1 'not a dynamic executable' ldd "$own"
