#!/usr/bin/env bash
# The GitHub action's one step: build sweeplint unless one is given, and run it with the action's inputs.
set -euo pipefail

binary=${INPUT_BINARY:-}
if [ -z "$binary" ]; then
  binary=$RUNNER_TEMP/sweeplint-bin/sweeplint
  CGO_ENABLED=0 GOWORK=off go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$binary" ./cmd/sweeplint
  dirname "$binary" >>"$GITHUB_PATH" # for the job's later steps
fi

args=(check --format=github)
pass() { if [ -n "$2" ]; then args+=("--$1=$2"); fi; }
pass fail-on "${INPUT_FAIL_ON:-}"
pass online "${INPUT_ONLINE:-}"
pass only "${INPUT_ONLY:-}"
pass disable "${INPUT_DISABLE:-}"
pass config "${INPUT_CONFIG:-}"
pass base "${INPUT_BASE:-}"
pass head "${INPUT_HEAD:-}"
pass directory "${INPUT_DIRECTORY:-}"
exec "$binary" "${args[@]}"
