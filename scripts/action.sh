#!/usr/bin/env bash
# The action's last step: run sweeplint with the action's inputs.
set -euo pipefail
# shellcheck source=scripts/action-lib.sh
. "$(dirname "$0")/action-lib.sh"

args=(check --format=github)
pass_inputs fail-on online only disable config config-from base head directory
exec "$INPUT_BINARY" "${args[@]}"
