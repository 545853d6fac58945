#!/usr/bin/env bash
# Tests the GitHub action's inputs on a checkout like that of actions/checkout. action-binary.sh tests how the action gets its binary.
set -euo pipefail
# shellcheck source=.ci/github/standins.sh
. "$(dirname "$0")/github/standins.sh"

serve_releases
cache_binary
demo_pull_request

step "inputs"
expect 0 '^check --format=github --fail-on=error --online=true --directory=\.$' runner action binary=/bin/echo
used cache/restore
expect 0 ' --online=false ' runner action binary=/bin/echo learn=false online=false
used
expect 0 '^learn --online=true ' runner action binary=/bin/echo learn= online=
expect 0 ' --fail-on=a --online=b --only=c --disable=d --config=e --config-from=f --base=g --head=h --directory=i$' \
  runner action binary=/bin/echo fail-on=a online=b only=c disable=d config=e config-from=f base=g head=h directory=i
expect 0 '^[0-9]+ errors, .* against main' runner action fail-on=never
expect 2 'unknown rule' runner action "only=\$(touch ran)"
[ ! -e ran ] || fail "an input was run as shell code"
git clone -q --depth 1 "file://$scratch/repo" "$scratch/one"
expect 2 'fetch-depth' runner action directory=../one

step "later steps find sweeplint on the PATH"
echo 'jobs: {later: {steps: [{uses: acme/sweeplint@v1, with: {fail-on: never}}, {run: command -v sweeplint}]}}' >"$scratch/later.yml"
expect 0 "^$RUNNER_TEMP/" runner job "$scratch/later.yml" later

step "by default the base's configuration counts"
binary=binary=$(command -v sweeplint)
echo 'rules: {image-spelling: off}' >>.sweeplint.yaml
expect 1 "$finding" runner action "$binary"
expect 0 'checked by the edited rules' runner action "$binary" config-from=head disable=sweep-label fail-on=never
if grep -q "$finding" "$scratch/output"; then fail "config-from=head did not switch the rule off"; fi

step "online: a tag that the registry lacks fails, and a registry that is down is annotated"
unset GITHUB_EVENT_NAME GITHUB_EVENT_PATH GITHUB_SHA GITHUB_BASE_REF
cd "$scratch/repo"
git checkout -q main
printf '%s\n' "$no_sources" "registries: {allow: [], mirrors: {docker.io: '${GITHUB_SERVER_URL#http://}'}}" >.sweeplint.yaml
git commit -qam 'use the registry on loopback'
sed -i 's,image: vllm/vllm-openai:.*,image: acme/serve:mistyped,' configs/nvidia-master.yaml
expect 1 '^::error .*title=image-exists::.*acme/serve:mistyped' runner action "$binary" only=image-exists
sed -i 's,acme/serve:mistyped,down/serve:v1,' configs/nvidia-master.yaml
expect 0 '^::warning .*title=not checked::.*down/serve:v1.*HTTP 503' runner action "$binary" only=image-exists
git checkout -q .

step "learn: a source that cannot be reached is annotated, and fails nothing"
engine=$scratch/engine
git init -qb main "$engine"
mkdir -p "$engine/atom/model_engine"
printf 'parser.add_argument("--option-%s")\n' {1..20} >"$engine/atom/model_engine/arg_utils.py"
git -C "$engine" add .
git -C "$engine" commit -qm source
mkdir -p benchmarks/single_node
script=benchmarks/single_node/demo_fp8_h200.sh
echo 'python3 -m atom.entrypoints.openai_server --option-1 1' >"$script"
sed -i 's,image: vllm/vllm-openai:.*,image: acme/atom:1.0,; s/framework: vllm/framework: atom/' configs/nvidia-master.yaml
cat >.sweeplint.yaml <<YAML
version: 1
$no_registries
engine-commits: {"acme/atom:1.0": "$(git -C "$engine" rev-parse HEAD)"}
sources: {atom: "$engine", vllm: "off", sglang: "off", trtllm: "off", dynamo: "off", srt-slurm: "off"}
YAML
git add .
git commit -qm 'run ATOM'
git checkout -qb flag
sed -i 's/--option-1/--no-such-option/' "$script"
append_entry 42 'Use another option'
git commit -qam flag
mv "$engine" "$engine.away"
expect 0 '^::warning title=unchecked::Not everything could be learnt.*%0A.*atom' runner action "$binary" only=engine-argument
used cache/restore
mv "$engine.away" "$engine"

step "learn: it finds the flag and saves although the check fails"
refused='^::error .*title=engine-argument::.*--no-such-option'
expect 0 'not learnt' runner action "$binary" learn=false only=engine-argument
used
expect 1 "$refused" runner action "$binary" only=engine-argument
used cache/restore cache/save

step "learn: the next run needs no source, and saves nothing"
rm -r "$XDG_CACHE_HOME" "$engine"
expect 1 "$refused" runner action "$binary" only=engine-argument
used cache/restore
expect 0 '^learn --online=true --config=e --config-from=f --base=g --head=h --directory=i$' \
  runner action binary=/bin/echo config=e config-from=f base=g head=h directory=i

step "parent: what a fork takes from it counts as old"
export GITHUB_SERVER_URL=file://$scratch/hub GITHUB_REPOSITORY=lab/bench
git checkout -qb sync main
sed -i 's,acme/atom:1.0,acme/atom:2.0,' configs/nvidia-master.yaml
git commit -qam 'the parent forgets an entry'
git clone -q --bare . "$scratch/hub/acme/bench"
expect 1 'title=changelog-missing::' runner action "$binary" base=main
expect 1 '^::warning title=parent::cannot fetch acme/gone' runner action "$binary" base=main parent=acme/gone
expect 2 'must have the form OWNER/REPO' runner action "$binary" base=main parent=--upload-pack=x/y
expect 0 'what the head takes from upstream' runner action "$binary" base=main parent=acme/bench
