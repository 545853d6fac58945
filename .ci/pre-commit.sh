#!/usr/bin/env bash
# Tests that Debian's pre-commit installs this project's hooks from a git URL, and that the hooks check real commits.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

# The hooks are installed from a copy of the working tree, so that uncommitted work is tested too.
mkdir "$scratch/hooks"
git -C "$project" ls-files -z --cached --others --exclude-standard | tar -C "$project" --null --ignore-failed-read -T - -c | tar -C "$scratch/hooks" -x
git -C "$scratch/hooks" init -qb main
git -C "$scratch/hooks" add .
git -C "$scratch/hooks" commit -qm hooks
use_hook() {
  printf 'repos:\n  - repo: file://%s\n    rev: %s\n    hooks: [{id: %s}]\n' "$scratch/hooks" "$(git -C "$scratch/hooks" rev-parse HEAD)" "$1" >.pre-commit-config.yaml
  git add .pre-commit-config.yaml
  git commit -qm "use $1" --no-verify
}

GOMODCACHE=$(go env GOMODCACHE)
export GOMODCACHE PRE_COMMIT_HOME=$scratch/cache
pre_commit=/usr/bin/pre-commit
demo_repo
git checkout -q main
use_hook sweeplint
git checkout -qB work
$pre_commit install --install-hooks

append_entry PENDING Mine
expect 1 'placeholder PENDING' git commit -qam mine
expect 1 'placeholder PENDING' git commit -qm mine perf-changelog.yaml
expect 1 'placeholder PENDING' $pre_commit run --all-files
expect 0 'no findings' git commit -q --allow-empty -m 'nothing staged'
sed -i s/PENDING/XXX/ perf-changelog.yaml
expect 0 'warning\[pr-link-pending\]' git commit -qam mine
sed -i s/XXX/50/ perf-changelog.yaml
expect 0 'no findings' git commit -qa --amend -m mine
sed -i s/Mine/Reworded/ perf-changelog.yaml
expect 0 'no findings' git commit -qam reworded
git rm -q perf-changelog.yaml
expect 1 'the changelog is deleted' git commit -qm 'only deletes'
git reset -q --hard

git worktree add -q "$scratch/linked" main
(
  cd "$scratch/linked"
  append_entry PENDING Theirs
  expect 1 'placeholder PENDING' git commit -qam theirs
  sed -i s/PENDING/42/ perf-changelog.yaml
  expect 0 'no findings' git commit -qam theirs
)
expect 1 'CONFLICT' git merge main
expect 0 'the conflict is resolved' sweeplint --fix
expect 0 'no findings' git commit -qam 'merge main'

append_entry TBD Unchecked
git commit -qam unchecked --no-verify
git checkout -q --detach HEAD~1
expect 1 'placeholder TBD' $pre_commit run --from-ref main --to-ref work
git checkout -q work

# The hook names no stages, so it runs at every installed stage. A failure after a checkout would make git checkout fail.
late_stages=(--hook-type post-checkout --hook-type post-merge --hook-type post-rewrite)
git checkout -qb behind HEAD~1
$pre_commit install "${late_stages[@]}"
expect 0 "nothing to check at pre-commit's post-checkout stage" git checkout -q work
expect 0 "nothing to check at pre-commit's post-rewrite stage" git commit -q --amend --no-verify -m amended
expect 0 'post-checkout stage' git checkout -q behind
expect 0 "nothing to check at pre-commit's post-merge stage" git merge -q --ff-only work
$pre_commit uninstall "${late_stages[@]}"
git checkout -q work

use_hook sweeplint-system
expect 1 'placeholder TBD' git commit -q --allow-empty -m system
use_hook sweeplint-fix
expect 1 'files were modified by this hook' git commit -q --allow-empty -m fix
expect 0 'pr-link-pending' git commit -qam fixed
