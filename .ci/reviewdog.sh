#!/usr/bin/env bash
# Tests that reviewdog shows every finding of --format rdjson, and that the suggestions inside the diff give the same result as --fix.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

demo_repo
git checkout -q main
printf '\n- config-keys: [gone]\n  description: [To be deleted]\n  pr-link: https://github.com/acme/bench/pull/39\n' >>perf-changelog.yaml
append_entry 41 Last
git commit -qam 'more history'
git checkout -qB work
cp -r "$project/testdata/flat/head/." .
append_entry 41 Last
printf '\n- {config-keys: [demo-fp8-h200-vllm], description: [更新镜像🚀], pr-link: TBD}\n\n' >>perf-changelog.yaml

sweeplint --pr 42 --format rdjson --fail-on never >"$scratch/ours.json"
read_by_reviewdog() { reviewdog -f=rdjson -filter-mode=nofilter "$@" <"$scratch/ours.json"; }
expect 0 'the entry for pull request 39 .* is deleted' read_by_reviewdog -reporter=local
shown=$(wc -l <"$scratch/output")
found=$(sweeplint --pr 42 --format json --fail-on never | grep -c '"severity"')
[ "$shown" = "$found" ] || fail "reviewdog shows $shown of $found findings"

# take_suggestions applies sweeplint's suggestions as reviewdog has parsed them.
take_suggestions() {
  sweeplint --pr 42 --format rdjson --fail-on never >"$scratch/ours.json"
  read_by_reviewdog -reporter=rdjson | python3 "$project/.ci/apply_suggestions.py"
}

# Moving the misplaced entry would edit lines outside the diff, so only that fix is not suggested. The entry's links and bullet still are.
cp -r . "$scratch/fixed"
expect 0 '^fixed ' sweeplint -C "$scratch/fixed" --pr 42 --fix
take_suggestions
expect 1 '^error\[changelog-order\]' sweeplint --pr 42
expect 0 '^no findings' sweeplint --pr 42 --only pr-link,concurrency-undocumented,image-spelling
expect 0 '^fixed ' sweeplint --pr 42 --fix
diff -ru --exclude=.git . "$scratch/fixed"

# If every fix is inside the diff, the suggestions fix everything.
git checkout -q .
cp "$project/testdata/flat/head/configs/nvidia-master.yaml" configs
printf '\n- {config-keys: [demo-fp4-b200-trt], description: [更新镜像🚀], pr-link: TBD}\n\n' >>perf-changelog.yaml
cp -r . "$scratch/all-fixed"
expect 0 '^fixed ' sweeplint -C "$scratch/all-fixed" --pr 42 --fix
take_suggestions
diff -ru --exclude=.git . "$scratch/all-fixed"
echo "ok: the suggestions give what --fix gives"
