#!/usr/bin/env bash
# reviewdog must show every finding of our rdjson, and the suggestions must give what --fix gives.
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

# The suggestions are applied as reviewdog has read them.
cp -r . "$scratch/suggested"
read_by_reviewdog -reporter=rdjson | (cd "$scratch/suggested" && python3 "$project/.ci/apply_suggestions.py")
expect 0 '^fixed ' sweeplint --pr 42 --fix
diff -ru --exclude=.git . "$scratch/suggested"
echo "ok: the suggestions give what --fix gives"
