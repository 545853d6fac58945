#!/usr/bin/env bash
# Builds static binaries for Linux and macOS, and their checksums, into the given folder or dist/.
set -euo pipefail
out=$(mkdir -p "${1:-dist}" && cd "${1:-dist}" && pwd)
cd "$(dirname "$0")/.."

for system in linux darwin; do
  for arch in amd64 arm64; do
    CGO_ENABLED=0 GOOS=$system GOARCH=$arch go build -trimpath -ldflags='-s -w' -o "$out/sweeplint-$system-$arch" ./cmd/sweeplint
  done
done
cd "$out"
shasum -a 256 sweeplint-* | tee SHA256SUMS
