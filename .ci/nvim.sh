#!/usr/bin/env bash
# Tests that Neovim, set up as in docs/editors.md, shows a finding in an unsaved buffer, fixes it as --fix does, and jumps to a variant.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

# shellcheck disable=SC2016 # the backticks are Markdown's
sed -n '/^```lua$/,/^```$/{/^```/!p}' "$project/docs/editors.md" >"$scratch/init.lua"
demo_repo demo

master=inferencex-e2e/configs/nvidia-master.yaml
cp -r . "$scratch/fixed"
sed -i 's,nvcr.io/acme,nvcr.io#acme,' "$scratch/fixed/$master"
expect 0 "fixed $master" sweeplint -C "$scratch/fixed" --fix --fail-on never

export XDG_STATE_HOME=$scratch XDG_DATA_HOME=$scratch XDG_CACHE_HOME=$scratch XDG_CONFIG_HOME=$scratch
expect 0 'all as expected' timeout 300 "$tools/nvim/bin/nvim" --headless -n -i NONE -u "$scratch/init.lua" "$master" -l "$project/.ci/nvim.lua" "$scratch/fixed/$master"
[ -z "$(git status --porcelain --ignored)" ] || fail "a file was written"
