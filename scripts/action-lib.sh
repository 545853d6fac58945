# shellcheck shell=bash
# Functions that the action and the release share, so that both hash and build the same source files.
# The action's scripts also run on macOS, with bash 3.2 and BSD tools.

source_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

if command -v sha256sum >/dev/null; then sha256=(sha256sum); else sha256=(shasum -a 256); fi

# checksum prints the SHA-256 of its input.
checksum() { "${sha256[@]}" | cut -d ' ' -f 1; }

# list_sources prints the checksum and name of every file that may go into the binary.
# The function lists exclusions and not inclusions, so that a new kind of file causes a rebuild and never a stale binary.
list_sources() (
  cd "$source_root" || exit
  find -L . \( -path './.*' -o -path ./dist -o -path ./docs -o -path ./editors -o -path ./README.md -o -path ./sweeplint \
    -o -name testdata -o -name __pycache__ -o -name '*_test.go' \) -prune -o -type f -print0 | LC_ALL=C sort -z | xargs -0 "${sha256[@]}"
)

# release_tag prints the tag of the version that the source states.
release_tag() { sed -n 's/^const release = "\(.*\)"$/v\1/p' "$source_root/internal/cli/info.go"; }

# build FILE GOOS GOARCH FLAG... builds a static binary, and ignores the Go settings of the user's job.
# An empty GOOS and GOARCH mean this machine.
build() {
  CGO_ENABLED=0 GOWORK=off GOFLAGS='' GOOS=$2 GOARCH=$3 \
    go build -C "$source_root" -trimpath -ldflags='-s -w' "${@:4}" -o "$1" ./cmd/sweeplint
}

# pass_inputs NAME... adds to the array args a flag for each of the action's inputs that is set.
pass_inputs() {
  local name variable
  for name; do
    variable=INPUT_$(tr a-z- A-Z_ <<<"$name")
    [ -z "${!variable:-}" ] || args+=("--$name=${!variable}")
  done
}
