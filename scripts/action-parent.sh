#!/usr/bin/env bash
# A step of the action in a fork: fetch the parent's default branch, so that what a change takes from it counts as old.
set -euo pipefail

if [[ ! $INPUT_PARENT =~ ^[A-Za-z0-9][A-Za-z0-9_-]*/[A-Za-z0-9._-]+$ ]]; then
  echo "::error::the input parent must have the form OWNER/REPO"
  exit 2
fi
# Not upstream/main, which a check could take for the target.
GIT_TERMINAL_PROMPT=0 git -C "$INPUT_DIRECTORY" fetch --quiet --no-tags --no-recurse-submodules \
  "$GITHUB_SERVER_URL/$INPUT_PARENT" +HEAD:refs/remotes/upstream/HEAD ||
  echo "::warning title=parent::cannot fetch $INPUT_PARENT, so what this change takes from it may count as the change's own"
