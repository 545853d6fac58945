#!/usr/bin/env bash
# A step of the action in a fork: fetch the parent's default branch, so that commits merged from the parent do not count as part of the change.
set -euo pipefail

if [[ ! $INPUT_PARENT =~ ^[A-Za-z0-9][A-Za-z0-9_-]*/[A-Za-z0-9._-]+$ ]]; then
  echo "::error::the input parent must have the form OWNER/REPO"
  exit 2
fi
# The branch is stored as upstream/HEAD, since a check could mistake upstream/main for the target branch.
GIT_TERMINAL_PROMPT=0 git -C "$INPUT_DIRECTORY" fetch --quiet --no-tags --no-recurse-submodules \
  "$GITHUB_SERVER_URL/$INPUT_PARENT" +HEAD:refs/remotes/upstream/HEAD ||
  echo "::warning title=parent::cannot fetch $INPUT_PARENT, so what this change takes from it may count as the change's own"
