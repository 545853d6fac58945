#!/usr/bin/env bash
# Tests that the manual's workflows pass actionlint, start no sweep after a failed check, and check the right change.
set -euo pipefail
# shellcheck source=.ci/github/standins.sh
. "$(dirname "$0")/github/standins.sh"

step "job conditions, by GitHub's evaluator"
PROJECT=$project node --test-reporter=spec "$github/gate.test.mjs"

step "actionlint"
workflows=$scratch/lint/.github/workflows
git init -q "$scratch/lint"
cd "$scratch/lint"
# The workflows use sweeplint as a local action, so that actionlint also checks the action's inputs.
sweeplint init --workflow --action ./.github/sweeplint
mkdir .github/sweeplint
cp "$project/action.yml" .github/sweeplint
node "$github/samples.mjs" "$project" "$workflows"
sed -i -E 's,uses: .*/sweeplint@.*,uses: ./.github/sweeplint,' "$workflows"/*
cp "$project"/.github/workflows/* "$workflows"
expect 0 'Found 0 errors in 6 files' actionlint -verbose

step "the check, and the step in front of the sweep"
export STANDIN_ACTION_REPOSITORY=
cache_binary
demo_pull_request
expect 1 '^::error .*title=image-spelling::' runner job "$workflows/check.yml" sweeplint
expect 1 '^::error .*title=image-spelling::' runner job "$workflows/sweep.yml" check-changelog

step "the job in front of a fork's sweep"
# The fork's commits are on no branch, and the fork's author has pushed again since the label was applied.
cd "$scratch/repo"
labelled=$(git rev-parse work)
git checkout -q work
git revert --no-edit HEAD >/dev/null
git update-ref refs/pull/42/head HEAD
git checkout -q main
git branch -qD work trial
git clone -q "file://$PWD" "$scratch/target"
cd "$scratch/target"
pull_request_event visitor/bench "$labelled"
GITHUB_EVENT_NAME=pull_request_target GITHUB_SHA=$(git rev-parse HEAD)
expect 1 '^::error file=configs/nvidia-master.yaml,line=17,.*title=image-spelling::' runner job "$workflows/fork.yml" lint-fork
cp "$scratch/output" "$scratch/fork.log"
expect 0 'title=pr-link::.*pull request 42' cat "$scratch/fork.log"
expect 0 'title=sweep-label::.*full-sweep-fail-fast' cat "$scratch/fork.log"
expect 0 "against origin/main \($(git rev-parse --short=7 HEAD~1)" cat "$scratch/fork.log"
[ -z "$(git status --porcelain)$(git diff "$GITHUB_SHA")" ] || fail "the fork's files reached the disk"
