#!/usr/bin/env bash
# actionlint must pass the workflows, and the action's script must work on what actions/checkout leaves.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

demo_repo
# As a local action, its inputs are checked too.
mkdir -p .github/sweeplint
cp "$project/action.yml" .github/sweeplint
sweeplint init --workflow --action ./.github/sweeplint
awk '/^```yaml/ { page++; inside = 1; next } /^```/ { inside = 0 } inside { print > (".github/workflows/docs-" page ".yml") }' \
  "$project/docs/required-check.md" "$project/docs/annotations.md"
sed -i 's,sweeplint/sweeplint@main,./.github/sweeplint,' .github/workflows/docs-*.yml
expect 0 'Found 0 errors in 4 files' actionlint -verbose
git clean -qfd

cp -r "$project/testdata/demo/head/." .
git commit -qam faults
git checkout -q main
sed -i '1i # A line that the pull request does not have.' configs/nvidia-master.yaml
git commit -qam 'main moves on'
git checkout -qb trial
git merge -q --no-ff --no-edit work
git clone -q --depth 2 "file://$PWD" "$scratch/two"
git clone -q --depth 1 "file://$PWD" "$scratch/one"
cat >"$scratch/event.json" <<EOF
{"pull_request": {"number": 42, "labels": [{"name": "full-sweep-enabled"}, {"name": "full-sweep-fail-fast"}],
  "base": {"ref": "main", "sha": "$(git rev-parse main~1)"}, "head": {"sha": "$(git rev-parse work)"}}}
EOF
GITHUB_SHA=$(git rev-parse HEAD)
export GITHUB_SHA GITHUB_ACTIONS=true GITHUB_EVENT_NAME=pull_request GITHUB_EVENT_PATH=$scratch/event.json \
  GITHUB_STEP_SUMMARY=$scratch/summary.md GITHUB_PATH=$scratch/path GITHUB_ACTION_PATH=$project RUNNER_TEMP=$scratch \
  INPUT_FAIL_ON=error INPUT_ONLINE=false
action=(bash "$project/scripts/action.sh")

cd "$scratch/two"
expect 1 '^::error file=configs/nvidia-master.yaml,line=17,.*title=image-spelling::' "${action[@]}"
expect 0 '^\| error \| sweep-label \|' cat "$GITHUB_STEP_SUMMARY"
INPUT_BINARY=$(cat "$GITHUB_PATH")/sweeplint
export INPUT_BINARY
expect 0 '^5 errors, 1 warning against main' env INPUT_FAIL_ON=never "${action[@]}"
expect 2 'unknown rule' env "INPUT_ONLY=\$(touch ran)" "${action[@]}"
[ ! -e ran ] || fail "an input was run as shell code"
expect 2 'fetch-depth' env INPUT_DIRECTORY=../one "${action[@]}"
