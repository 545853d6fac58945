#!/usr/bin/env bash
# sweeplint must accept, refuse and read YAML as upstream's loader does. It needs Debian's python3-yaml.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

export SWEEPLINT_PYTHON=/usr/bin/python3
"$SWEEPLINT_PYTHON" -c 'import yaml' || fail "install python3-yaml"
cd "$project"
# A skipped test would not print its count.
expect 0 '5000 texts, .* 0 read differently' go test ./yamldoc -count=1 -v -run '^TestPyYAMLAgrees$' -mutants 5000
grep -o '[0-9]* texts, .*' "$scratch/output"
expect 0 '50000 scalars, ' go test ./yamldoc -count=1 -v -run '^TestPyYAMLAgreesOnNumbers$' -mutants 5000
grep -o '[0-9]* scalars, .*' "$scratch/output"
