#!/usr/bin/env bash
# The action's last step: run sweeplint with the action's inputs.
set -euo pipefail

args=(check --format=github)
pass() { if [ -n "$2" ]; then args+=("--$1=$2"); fi; }
pass fail-on "${INPUT_FAIL_ON:-}"
pass online "${INPUT_ONLINE:-}"
pass only "${INPUT_ONLY:-}"
pass disable "${INPUT_DISABLE:-}"
pass config "${INPUT_CONFIG:-}"
pass config-from "${INPUT_CONFIG_FROM:-}"
pass base "${INPUT_BASE:-}"
pass head "${INPUT_HEAD:-}"
pass directory "${INPUT_DIRECTORY:-}"
exec "$INPUT_BINARY" "${args[@]}"
