#!/usr/bin/env bash
# Tests that sweeplint accepts, refuses and reads YAML as PyYAML does, which InferenceX uses. The test needs Debian's python3-yaml.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

export SWEEPLINT_PYTHON=/usr/bin/python3
"$SWEEPLINT_PYTHON" -c 'import yaml' || fail "install python3-yaml"
cd "$project"
# The output must show the number of texts, which proves that the Go test was not skipped.
expect 0 '5000 texts, .* 0 read differently' go test ./yamldoc -count=1 -v -run '^TestPyYAMLAgrees$' -mutants 5000
grep -o '[0-9]* texts, .*' "$scratch/output"
expect 0 '50000 scalars, ' go test ./yamldoc -count=1 -v -run '^TestPyYAMLAgreesOnNumbers$' -mutants 5000
grep -o '[0-9]* scalars, .*' "$scratch/output"
